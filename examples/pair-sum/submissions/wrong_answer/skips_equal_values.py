# Never pairs two equal numbers.
n, target = map(int, input().split())
values = list(map(int, input().split()))
last = {value: position for position, value in enumerate(values, 1)}
pairs = [
    f"{position} {last[target - value]}"
    for position, value in enumerate(values, 1)
    if target - value in last and target - value != value
]
print(pairs[-1] if pairs else -1)
