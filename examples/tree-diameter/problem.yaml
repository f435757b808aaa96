# Print the number of edges on the longest path in a tree.
format: 1
title: Tree diameter
limits:
  time: 1
  memory: 256
