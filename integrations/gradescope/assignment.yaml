title: Marble Escape 2
max_score: 100
problems:
  - 13460
