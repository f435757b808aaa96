from collections import deque

n, m = map(int, input().split())
s = ''.join(input() for _ in range(n))
start = s.index('R'), s.index('B')
parent, letter, depth = {}, {}, {start: 0}


def stop(p, d):
    return p if s[p] == 'O' or s[p + d] == '#' else stop(p + d, d)


goal = None
q = deque([start])
while q and goal is None and depth[q[0]] < 10:
    cur = q.popleft()
    for d, ch in (-m, 'U'), (m, 'D'), (-1, 'L'), (1, 'R'):
        r, b = stop(cur[0], d), stop(cur[1], d)
        if s[b] == 'O':
            continue
        if r == b:
            r, b = (r, b - d) if cur[0] * d > cur[1] * d else (r - d, b)
        if (r, b) not in depth:
            depth[r, b] = depth[cur] + 1
            parent[r, b] = cur
            q.append((r, b))
        if depth[r, b] >= depth[cur] and (r, b) != cur:
            letter[r, b] = ch
        if s[r] == 'O':
            goal = r, b
            break

if goal is None:
    print(-1)
else:
    print(depth[goal])
    out = ''
    while goal != start:
        out = letter[goal] + out
        goal = parent[goal]
    print(out)
