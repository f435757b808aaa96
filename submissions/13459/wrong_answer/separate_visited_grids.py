from collections import deque

n, m = map(int, input().split())
board = [input() for _ in range(n)]
seen_red = [[False] * m for _ in range(n)]
seen_blue = [[False] * m for _ in range(n)]
(ry, rx), (by, bx) = [divmod(''.join(board).index(c), m) for c in 'RB']


def distance(y, x, dy, dx):
    for k in range(1, 10):
        if board[y + k * dy][x + k * dx] == 'O':
            return None
        if board[y + k * dy][x + k * dx] == '#':
            return k - 1


answer = 0
q = deque([(ry, rx, by, bx, 10)])
seen_red[ry][rx] = seen_blue[by][bx] = True
while q and not answer:
    ry, rx, by, bx, left = q.popleft()
    for dy, dx in (0, -1), (-1, 0), (0, 1), (1, 0):
        a, b = distance(ry, rx, dy, dx), distance(by, bx, dy, dx)
        if b is None:
            continue
        if a is None:
            answer = 1
            break
        if (ry + a * dy, rx + a * dx) == (by + b * dy, bx + b * dx):
            a, b = a - (a > b), b - (b > a)
        y1, x1, y2, x2 = ry + a * dy, rx + a * dx, by + b * dy, bx + b * dx
        if left > 1 and not (seen_red[y1][x1] and seen_blue[y2][x2]):
            seen_red[y1][x1] = seen_blue[y2][x2] = True
            q.append((y1, x1, y2, x2, left - 1))
print(answer)
