from collections import deque

n, m = map(int, input().split())
board = [input() for _ in range(n)]


def find(ch):
    for y in range(n):
        if ch in board[y]:
            return y, board[y].index(ch)


def roll(y, x, dy, dx):
    steps = 0
    while board[y][x] != 'O' and board[y + dy][x + dx] != '#':
        y += dy
        x += dx
        steps += 1
    return y, x, steps


def bfs():
    start = find('R') + find('B')
    queue = deque([(start, 0)])
    visited = {start}
    while queue:
        state, depth = queue.popleft()
        if depth == 10:
            break
        for dy, dx in ((0, -1), (0, 1), (-1, 0), (1, 0)):
            ry, rx, red_steps = roll(state[0], state[1], dy, dx)
            by, bx, blue_steps = roll(state[2], state[3], dy, dx)
            if board[by][bx] == 'O':
                continue
            if board[ry][rx] == 'O':
                return depth + 1
            if (ry, rx) == (by, bx):
                if red_steps > blue_steps:
                    ry, rx = ry - dy, rx - dx
                else:
                    by, bx = by - dy, bx - dx
            if (ry, rx, by, bx) not in visited:
                visited.add((ry, rx, by, bx))
                queue.append(((ry, rx, by, bx), depth + 1))
    return -1


print(bfs())
