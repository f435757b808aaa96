from collections import deque

n, m = map(int, input().split())
board = [input() for _ in range(n)]
at = {board[y][x]: (y, x) for y in range(n) for x in range(m)}
hy, hx = at['O']


def sign(v):
    return (v > 0) - (v < 0)


def roll(p, d):
    y, x = p
    while (y, x) != (hy, hx) and board[y + d[0]][x + d[1]] != '#':
        y, x = y + d[0], x + d[1]
    return y, x


def bfs():
    q = deque([(at['R'], at['B'], 0)])
    seen = set()
    while q and q[0][2] < 10:
        red, blue, k = q.popleft()
        for d in (0, 1), (1, 0), (0, -1), (-1, 0):
            if (sign(hy - blue[0]), sign(hx - blue[1])) == d:
                continue
            r, b = roll(red, d), roll(blue, d)
            if r == (hy, hx):
                return 1
            if r == b:
                back = r[0] - d[0], r[1] - d[1]
                r, b = (r, back) if (red > blue) == (sum(d) > 0) else (back, b)
            if (r, b) not in seen:
                seen.add((r, b))
                q.append((r, b, k + 1))
    return 0


print(bfs())
