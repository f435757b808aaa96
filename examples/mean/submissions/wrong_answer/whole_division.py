# Drops the fraction.
n = int(input())
total = sum(map(int, input().split()))
print(total // n)
