# Also joins cells that touch at a corner.
rows, columns = map(int, input().split())
land = {(r, c) for r in range(rows) for c, cell in enumerate(input()) if cell == "#"}
islands = 0
while land:
    islands += 1
    shore = [land.pop()]
    for r, c in shore:
        for near in [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]:
            if near in land:
                land.remove(near)
                shore.append(near)
print(islands)
