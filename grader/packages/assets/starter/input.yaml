# Each dash is a line of the input, and each `name: ...` under it is a value on that line.
# Grader validates, generates and minimises inputs from this.
format: 1
input:
  - n: 1..100000
  - a: {array: n, of: -10^9..10^9}

# Other things that an input can hold:
#  - l: 1..n                     # Two numbers on one line. A range can use earlier values.
#    r: l..n
#  - require: r - l < 10 and (l + r) % 2 == 0
#  - s: {string: 1..100, alphabet: a-z}
#  - p: {permutation: n}
#  - board: {grid: n x n, alphabet: ".#", exactly: {S: 1}}
#  - roads: {tree: n, weights: 1..100}
#  - m: 0..200000
#  - links: {graph: n, edges: m, directed: true}
#  - q: 1..1000
#  - queries:
#      repeat: q
#      lines:
#        - kind: {one_of: [add, remove]}
#          x: 1..n
