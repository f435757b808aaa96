n = int(input())
total = sum(map(int, input().split()))
print(f"{total / n:.8e}")
