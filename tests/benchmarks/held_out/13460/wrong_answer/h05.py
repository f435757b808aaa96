from collections import deque

N, M = map(int, input().split())
table = [input() for _ in range(N)]
for i, line in enumerate(table):
    for j, ch in enumerate(line):
        if ch == 'R':
            rx, ry = i, j
        if ch == 'B':
            bx, by = i, j


def move(x, y, dx, dy):
    while table[x][y] != 'O' and table[x + dx][y + dy] != '#':
        x += dx
        y += dy
    return x, y


def bfs():
    q = deque([(rx, ry, bx, by)])
    dist = {q[0]: 0}
    while q and dist[q[0]] < 10:
        crx, cry, cbx, cby = cur = q.popleft()
        for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            nrx, nry = move(crx, cry, dx, dy)
            nbx, nby = move(cbx, cby, dx, dy)
            if table[nbx][nby] == 'O':
                continue
            if table[nrx][nry] == 'O':
                return dist[cur] + 1
            if (nrx, nry) == (nbx, nby):  # 겹친 경우
                if abs(nrx - rx) + abs(nry - ry) > abs(nbx - bx) + abs(nby - by):
                    nrx, nry = nrx - dx, nry - dy
                else:
                    nbx, nby = nbx - dx, nby - dy
            if (nrx, nry, nbx, nby) not in dist:
                dist[nrx, nry, nbx, nby] = dist[cur] + 1
                q.append((nrx, nry, nbx, nby))
    return -1


print(bfs())
