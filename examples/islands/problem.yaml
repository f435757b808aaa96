# Count the islands: groups of # cells that are joined by their sides.
format: 1
title: Islands
limits:
  time: 1
  memory: 256
