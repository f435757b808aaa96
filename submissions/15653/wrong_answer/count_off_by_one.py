def read():
    n, m = map(int, input().split())
    return {(y, x): c for y in range(n) for x, c in enumerate(input()) if c != '#'}


def successors(cells, state):
    for dy, dx in (-1, 0), (0, 1), (1, 0), (0, -1):
        ends = []
        for (y, x), other in (state, state[::-1]):
            back = 0
            while cells[y, x] != 'O' and (y + dy, x + dx) in cells:
                y, x = y + dy, x + dx
                back += (y, x) == other
            ends.append('out' if cells[y, x] == 'O' else (y - dy * back, x - dx * back))
        if ends[1] != 'out':
            yield tuple(ends)


def solve(cells):
    place = {c: p for p, c in cells.items()}
    layer = {(place['R'], place['B'])}
    old = set()
    moves = 0
    while layer:
        old |= layer
        layer = {t for s in layer for t in successors(cells, s)} - old
        if any(red == 'out' for red, blue in layer):
            return moves
        moves += 1
    return -1


print(solve(read()))
