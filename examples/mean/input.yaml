format: 1
input:
  - n: 1..100000
  - scores: {array: n, of: 0..100}
