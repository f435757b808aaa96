from collections import deque

N, M = map(int, input().split())
arr = [input() for _ in range(N)]
visited = [[[[0] * M for _ in range(M)] for _ in range(M)] for _ in range(N)]
R, B = [next([i, r.index(c)] for i, r in enumerate(arr) if c in r) for c in 'RB']


def move(p, d):
    x, y = p
    c = 0
    while arr[x][y] != 'O' and arr[x + d[0]][y + d[1]] != '#':
        x, y, c = x + d[0], y + d[1], c + 1
    return [x, y], c


def bfs():
    q = deque([(R, B, 0)])
    while q:
        r, b, t = q.popleft()
        if t > 10:
            break
        if arr[r[0]][r[1]] == 'O':
            return t
        if visited[r[0]][r[1]][b[0]][b[1]]:
            continue
        visited[r[0]][r[1]][b[0]][b[1]] = 1
        for d in (-1, 0), (1, 0), (0, -1), (0, 1):
            (nr, rc), (nb, bc) = move(r, d), move(b, d)
            if arr[nb[0]][nb[1]] != 'O':
                if nr == nb:
                    back = nr if rc > bc else nb
                    back[0] -= d[0]
                    back[1] -= d[1]
                q.append((nr, nb, t + 1))
    return -1


print(bfs())
