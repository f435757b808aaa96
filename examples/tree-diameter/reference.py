n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, input().split())
    neighbours[a].append(b)
    neighbours[b].append(a)


def farthest(start: int) -> tuple[int, int]:
    visits = [(start, 0, 0)]
    for node, parent, depth in visits:
        visits.extend((near, node, depth + 1) for near in neighbours[node] if near != parent)
    return visits[-1][0], visits[-1][2]


print(farthest(farthest(1)[0])[1])
