format: 1
input:
  - a b c: 1..100
