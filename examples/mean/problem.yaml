# Print the mean of the scores, to within one part in a million.
format: 1
title: Mean score
limits:
  time: 1
  memory: 256
tolerance: 1e-6
