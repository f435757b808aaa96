format: 1
input:
  - n: 1..50000
  - edges: {tree: n}
