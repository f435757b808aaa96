format: 1
input:
  - n: 1..100000
  - a: {array: n, of: -10^9..10^9}
