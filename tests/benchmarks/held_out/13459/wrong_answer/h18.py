from functools import lru_cache

H, W = map(int, input().split())
rows = [input() for _ in range(H)]
DIRS = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def cell(p):
    return rows[p[0]][p[1]]


def add(p, d, k=1):
    return p[0] + d[0] * k, p[1] + d[1] * k


def length(p, d):
    k = 0
    while cell(add(p, d, k)) != 'O' and cell(add(p, d, k + 1)) != '#':
        k += 1
    return k


@lru_cache(maxsize=None)
def possible(red, blue, left):
    if left == 0:
        return False
    for d in DIRS:
        i, j = length(red, d), length(blue, d)
        if cell(add(blue, d, j)) == 'O':
            continue
        if cell(add(red, d, i)) == 'O':
            return True
        if add(red, d, i) == add(blue, d, j):
            i = j = min(i, j)
        if possible(add(red, d, i), add(blue, d, j), left - 1):
            return True
    return False


red, blue = (divmod(''.join(rows).find(c), W) for c in 'RB')
print(int(possible(red, blue, 10)))
