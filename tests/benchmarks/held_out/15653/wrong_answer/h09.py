import sys
from collections import deque

n, m, *g = sys.stdin.read().split()
n, m = int(n), int(m)
visited = [[[[False] * m] * n for _ in range(m)] for _ in range(n)]


def locate(ch):
    return divmod(''.join(g).index(ch), m)


def roll(y, x, oy, ox, dy, dx):
    blocked = 0
    while g[y + dy][x + dx] != '#':
        y += dy
        x += dx
        if g[y][x] == 'O':
            return 0, 0
        if y == oy and x == ox:
            blocked = 1
    return y - dy * blocked, x - dx * blocked


answer = -1
q = deque([locate('R') + locate('B') + (1,)])
while q and answer == -1:
    a, b, c, d, cnt = q.popleft()
    for dy, dx in (0, -1), (1, 0), (0, 1), (-1, 0):
        ry, rx = roll(a, b, c, d, dy, dx)
        by, bx = roll(c, d, a, b, dy, dx)
        if by == 0:
            continue
        if ry == 0:
            answer = cnt
        elif not visited[ry][rx][by][bx]:
            visited[ry][rx][by][bx] = True
            q.append((ry, rx, by, bx, cnt + 1))
print(answer)
