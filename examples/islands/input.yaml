format: 1
input:
  - rows columns: 1..200
  - map: {grid: rows x columns, alphabet: ".#"}
