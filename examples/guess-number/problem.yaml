# The interactor has a secret number from 1 to n, and prints n. Print a guess, and it answers
# "higher", "lower" or "correct". Find the number within ten guesses.
format: 1
title: Guess the number
limits:
  time: 1
  memory: 256
