from collections import deque

n, m = map(int, input().split())
board = [input() for _ in range(n)]
dist = [[-1] * m for _ in range(n)]
q = deque()
for i in range(n):
    for j in range(m):
        if board[i][j] == 'R':
            dist[i][j] = 0
            q.append((i, j))

ok = 0
while q:
    i, j = q.popleft()
    if board[i][j] == 'O':
        if dist[i][j] <= 10:
            ok = 1
        break
    for di, dj in zip((0, 0, 1, -1), (1, -1, 0, 0)):
        y, x = i, j
        while board[y + di][x + dj] != '#':
            y += di
            x += dj
            if board[y][x] == 'O':
                break
        if dist[y][x] == -1:
            dist[y][x] = dist[i][j] + 1
            q.append((y, x))
print(ok)
