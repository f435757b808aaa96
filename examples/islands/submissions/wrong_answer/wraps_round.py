# Lets the left edge touch the right one.
rows, columns = map(int, input().split())
land = {(r, c) for r in range(rows) for c, cell in enumerate(input()) if cell == "#"}
islands = 0
while land:
    islands += 1
    shore = [land.pop()]
    for r, c in shore:
        for near in (r - 1, c), (r + 1, c), (r, (c - 1) % columns), (r, (c + 1) % columns):
            if near in land:
                land.remove(near)
                shore.append(near)
print(islands)
