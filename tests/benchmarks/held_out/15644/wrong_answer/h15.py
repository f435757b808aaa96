from collections import deque

n, m = map(int, input().split())
s = ''.join([input() for _ in range(n)])
memo = {}


def roll(p, other, d):
    if (p, d) not in memo:
        q = p
        while q and s[q + d] != '#':
            q = 0 if s[q + d] == 'O' else q + d
        if q and other in range(p + d, q + d, d):
            q -= d
        memo[p, d] = q
    return memo[p, d]


def bfs():
    todo = deque([(s.index('R'), s.index('B'), '')])
    seen = set()
    while todo:
        red, blue, path = todo.popleft()
        if not blue or len(path) > 10 or (red, blue) in seen:
            continue
        if not red:
            return f'{len(path)}\n{path}'
        seen.add((red, blue))
        for c, d in {'D': m, 'L': -1, 'U': -m, 'R': 1}.items():
            todo.append((roll(red, blue, d), roll(blue, red, d), path + c))
    return -1


print(bfs())
