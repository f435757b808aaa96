from collections import deque

MOVES = {'L': (0, -1), 'R': (0, 1), 'U': (-1, 0), 'D': (1, 0)}
n, m = map(int, input().split())
grid = [input() for _ in range(n)]
spot = {ch: (y, x) for y, row in enumerate(grid) for x, ch in enumerate(row)}


def roll(ball, other, dy, dx):
    y, x = ball
    while grid[y + dy][x + dx] != '#' and (y + dy, x + dx) != other:
        y, x = y + dy, x + dx
        if grid[y][x] == 'O':
            return None
    return y, x


def search():
    paths = {(spot['R'], spot['B']): ''}
    queue = deque(paths)
    while queue:
        state = queue.popleft()
        if len(paths[state]) == 10:
            return None
        for letter, (dy, dx) in MOVES.items():
            red = roll(state[0], state[1], dy, dx)
            blue = roll(state[1], red, dy, dx)
            if blue is None or (red, blue) in paths:
                continue
            if red is None:
                return paths[state] + letter
            paths[red, blue] = paths[state] + letter
            queue.append((red, blue))


found = search()
print('%d\n%s' % (len(found), found) if found else -1)
