# Print the largest sum of one or more neighbouring numbers.
format: 1
title: Maximum subarray
limits:
  time: 1
  memory: 256
