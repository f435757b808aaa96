n, target = map(int, input().split())
values = list(map(int, input().split()))
seen: dict[int, int] = {}
answer = "-1"
for position, value in enumerate(values, 1):
    if target - value in seen:
        answer = f"{seen[target - value]} {position}"
        break
    seen[value] = position
print(answer)
