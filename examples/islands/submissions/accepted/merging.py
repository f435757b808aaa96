rows, columns = map(int, input().split())
leader = {(r, c): (r, c) for r in range(rows) for c, cell in enumerate(input()) if cell == "#"}


def root(cell: tuple[int, int]) -> tuple[int, int]:
    while leader[cell] != cell:
        leader[cell] = leader[leader[cell]]
        cell = leader[cell]
    return cell


for r, c in leader:
    for near in (r - 1, c), (r, c - 1):
        if near in leader:
            leader[root((r, c))] = root(near)
print(sum(cell == top for cell, top in leader.items()))
