n = int(input())
x = sorted(map(int, input().split()))
best = 1000000
for i in range(n - 1):
    best = min(best, x[i + 1] - x[i])
print(best)
