n, m = map(int, input().split())
a = [input() for _ in range(n)]
loc = {a[i][j]: [i, j] for i in range(n) for j in range(m)}


def lean(state, di, dj):
    balls = [list(state[:2]), list(state[2:])]
    balls_in_order = sorted(balls, key=lambda p: -(p[0] * di + p[1] * dj))
    for _ in range(1, 7):
        for p in balls_in_order:
            to = [p[0] + di, p[1] + dj]
            if p == loc['O'] or a[to[0]][to[1]] == '#':
                continue
            if to == loc['O'] or to not in balls:
                p[:] = to
    return balls


def bfs():
    now = [tuple(loc['R'] + loc['B'])]
    history = set(now)
    for turn in range(1, 11):
        now, before = [], now
        for state in before:
            for di, dj in (1, 0), (0, 1), (-1, 0), (0, -1):
                red, blue = lean(state, di, dj)
                if blue == loc['O']:
                    continue
                if red == loc['O']:
                    return turn
                if tuple(red + blue) not in history:
                    history.add(tuple(red + blue))
                    now.append(tuple(red + blue))
    return -1


print(bfs())
