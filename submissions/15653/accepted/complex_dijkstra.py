import heapq

n, m = map(int, input().split())
floor, where = set(), {}
for y in range(n):
    for x, ch in enumerate(input()):
        if ch != '#':
            floor.add(complex(x, y))
            where[ch] = complex(x, y)
hole = where['O']


def slide(p, d):
    while p != hole and p + d in floor:
        p += d
    return p


stop = {(p, d): slide(p, d) for p in floor for d in (1, 1j, -1, -1j)}
heap = [(0, 0, where['R'], where['B'])]
pushed = set()
answer = -1
while heap:
    cost, _, red, blue = heapq.heappop(heap)
    if red == hole:
        answer = cost
        break
    for d in (1, 1j, -1, -1j):
        r, b = stop[red, d], stop[blue, d]
        if b == hole:
            continue
        if r == b:
            r, b = (r - d, b) if abs(r - red) > abs(b - blue) else (r, b - d)
        if (r, b) not in pushed:
            pushed.add((r, b))
            heapq.heappush(heap, (cost + 1, len(pushed), r, b))
print(answer)
