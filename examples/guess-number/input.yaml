# What the interactor reads. The program never sees it.
format: 1
input:
  - n: 1..1000
    secret: 1..n
