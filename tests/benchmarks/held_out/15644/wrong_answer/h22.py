from collections import deque

n, m = map(int, input().split())
cells = ''.join(input().strip() for _ in range(n))
hole = cells.index('O')


def slide(p, step):
    while p != hole and cells[p + step] != '#':
        p += step
    return p


def solve():
    start = cells.index('R'), cells.index('B')
    route = {start[0] * start[1]: ''}
    seen = {start}
    todo = deque([(*start, 0)])
    while todo:
        red, blue, used = todo.popleft()
        if used == 10:
            break
        so_far = route[red * blue]
        for letter, step in zip('LRUD', (-1, 1, -m, m)):
            r, b = slide(red, step), slide(blue, step)
            if b == hole:
                continue
            if r == hole:
                return f'{used + 1}\n{so_far}{letter}'
            if r == b:
                if (red - blue) * step < 0:
                    r -= step
                else:
                    b -= step
            if (r, b) not in seen:
                seen.add((r, b))
                route[r * b] = so_far + letter
                todo.append((r, b, used + 1))
    return -1


print(solve())
