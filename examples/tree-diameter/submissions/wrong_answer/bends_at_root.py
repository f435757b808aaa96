# Measures only the paths that pass through node 1.
n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, input().split())
    neighbours[a].append(b)
    neighbours[b].append(a)

depths = []
for child in neighbours[1]:
    visits = [(child, 1, 1)]
    for node, parent, depth in visits:
        visits.extend((near, node, depth + 1) for near in neighbours[node] if near != parent)
    depths.append(visits[-1][2])
print(sum(sorted(depths)[-2:]))
