from collections import deque

rows, cols = map(int, input().split())
maze = [input() for _ in range(rows)]
pos = {maze[r][c]: (r, c) for r in range(rows) for c in range(cols)}


def advance(me, other, d):
    if me is None:
        return None
    r, c = me[0] + d[0], me[1] + d[1]
    if maze[r][c] == '#' or (r, c) == other:
        return me
    return None if maze[r][c] == 'O' else (r, c)


def tilt(red, blue, d):
    while True:
        r = advance(red, blue, d)
        b = advance(blue, r, d)
        if (r, b) == (red, blue):
            return r, b
        red, blue = r, b


def escape():
    todo = deque([(pos['R'], pos['B'], 0)])
    seen = {(pos['R'], pos['B'])}
    while todo:
        red, blue, used = todo.popleft()
        for d in [(-1, 0), (0, -1), (1, 0), (0, 1)]:
            r, b = tilt(red, blue, d)
            if b and not r:
                return True
            if b and (r, b) not in seen:
                seen.add((r, b))
                todo.append((r, b, used + 1))
        if used >= 10:
            break
    return False


print(1 if escape() else 0)
