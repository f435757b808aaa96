format: 1
input:
  - n: 1..10000
  - edges: {tree: n}
