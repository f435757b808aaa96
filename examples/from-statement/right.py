input()
x = sorted(map(int, input().split()))
print(min(b - a for a, b in zip(x, x[1:])))
