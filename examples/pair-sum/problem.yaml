# Print the positions of any two numbers that add up to the target, or -1 if there are none.
format: 1
title: Pair with a given sum
limits:
  time: 1
  memory: 256
generator_args: "{size:20000}"
