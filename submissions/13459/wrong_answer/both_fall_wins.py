import sys

data = sys.stdin.read().split()
width = int(data[1])
cells = ''.join(data[2:])


def ray(p, d):
    path = [p]
    while cells[path[-1] + d] != '#':
        path.append(path[-1] + d)
    return path


def solve():
    hole = cells.index('O')
    states = {(cells.index('R'), cells.index('B'))}
    for _ in range(10):
        new_states = set()
        for r, b in states:
            for d in (-1, 1, -width, width):
                red_ray, blue_ray = ray(r, d), ray(b, d)
                if hole in red_ray:
                    return 1
                if hole in blue_ray:
                    continue
                new_states.add((red_ray[-1] - d * (b in red_ray), blue_ray[-1] - d * (r in blue_ray)))
        states = new_states
    return 0


print(solve())
