import sys
from collections import deque
input = sys.stdin.readline

N, M = map(int, input().split())
arr = [list(input().rstrip()) for _ in range(N)]
dx = [-1, 1, 0, 0]
dy = [0, 0, -1, 1]
for i in range(N):
    for j in range(M):
        if arr[i][j] == 'R':
            red = (i, j)
        elif arr[i][j] == 'B':
            blue = (i, j)


def move(x, y, d):
    cnt = 0
    while arr[x + dx[d]][y + dy[d]] != '#' and arr[x][y] != 'O':
        x += dx[d]
        y += dy[d]
        cnt += 1
    return x, y, cnt


def bfs():
    q = deque([red + blue + (0,)])
    visited = {red + blue}
    while q:
        rx, ry, bx, by, depth = q.popleft()
        if depth > 10:
            return 0
        for d in range(4):
            if arr[rx + dx[d]][ry + dy[d]] == '#':
                continue
            nrx, nry, rc = move(rx, ry, d)
            nbx, nby, bc = move(bx, by, d)
            if arr[nbx][nby] == 'O':
                continue
            if arr[nrx][nry] == 'O':
                return 1
            if nrx == nbx and nry == nby:  # 더 많이 움직인 구슬을 한 칸 뒤로
                if rc > bc:
                    nrx -= dx[d]
                    nry -= dy[d]
                else:
                    nbx -= dx[d]
                    nby -= dy[d]
            if (nrx, nry, nbx, nby) not in visited:
                visited.add((nrx, nry, nbx, nby))
                q.append((nrx, nry, nbx, nby, depth + 1))
    return 0


print(bfs())
