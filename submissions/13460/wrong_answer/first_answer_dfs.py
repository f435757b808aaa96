n, m = map(int, input().split())
line = ''.join([input() for _ in range(n)])
goal = line.index('O')
reached = {}


def shoot(p, d):
    k = 0
    while p + k * d != goal and line[p + (k + 1) * d] != '#':
        k += 1
    return k


def dfs(r, b, depth):
    if r == goal:
        return depth
    if depth == 10 or reached.get((r, b), 99) <= depth:
        return -1
    reached[r, b] = depth
    for d in [-1, m, 1, -m]:
        i, j = shoot(r, d), shoot(b, d)
        if b + j * d == goal:
            continue
        if r + i * d == b + j * d:
            i, j = (i - 1, j) if i > j else (i, j - 1)
        result = dfs(r + i * d, b + j * d, depth + 1)
        if result != -1:
            return result
    return -1


print(dfs(line.index('R'), line.index('B'), 0))
