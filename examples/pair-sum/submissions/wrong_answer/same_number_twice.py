# May pair a number with itself.
n, target = map(int, input().split())
values = list(map(int, input().split()))
last = {value: position for position, value in enumerate(values, 1)}
pairs = [
    f"{position} {last[target - value]}"
    for position, value in enumerate(values, 1)
    if target - value in last
]
print(pairs[0] if pairs else -1)
