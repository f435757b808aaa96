# Print the length of the longest strictly increasing subsequence.
format: 1
input:
  - n: 1..100
  - a: {array: n, of: 1..1000}
