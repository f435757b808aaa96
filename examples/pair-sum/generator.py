import random
import sys

size, seed = map(int, sys.argv[1:])
random.seed(seed)
n = max(2, size)
highest = random.choice([3, 2 * n, 10**9])
values = [random.randint(1, highest) for _ in range(n)]
target = random.choice([random.choice(values) + random.choice(values), highest + 1])
print(n, target)
print(*values)
