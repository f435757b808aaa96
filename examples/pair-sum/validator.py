import sys

first, second = sys.stdin.read().splitlines()
n, target = map(int, first.split(" "))
values = list(map(int, second.split(" ")))
valid = 2 <= n == len(values) <= 20000 and 2 <= target <= 2 * 10**9
sys.exit(42 if valid and all(1 <= value <= 10**9 for value in values) else 43)
