from collections import deque

N, M = map(int, input().split())
B = [input() for _ in range(N)]
for i in range(N):
    if 'R' in B[i]:
        R0 = (i, B[i].find('R'))
    if 'B' in B[i]:
        B0 = (i, B[i].find('B'))


def run(p, di, dj):
    i, j = p
    while B[i][j] != 'O' and B[i + di][j + dj] != '#':
        i, j = i + di, j + dj
    return (i, j), abs(i - p[0]) + abs(j - p[1])


q = deque([(R0, B0, 1)])
check = {(R0, B0)}
res = -1
while q and res < 0 and q[0][2] <= 10:
    red, blue, t = q.popleft()
    for di, dj in (0, 1), (1, 0), (0, -1), (-1, 0):
        r, a = run(red, di, dj)
        b, c = run(blue, di, dj)
        if r == b:
            if B[r[0]][r[1]] == 'O':
                r = b = (r[0] - di, r[1] - dj)
            if a > c:
                r = (r[0] - di, r[1] - dj)
            else:
                b = (b[0] - di, b[1] - dj)
        if B[r[0]][r[1]] == 'O':
            res = t
        elif B[b[0]][b[1]] != 'O' and (r, b) not in check:
            check.add((r, b))
            q.append((r, b, t + 1))
print(res)
