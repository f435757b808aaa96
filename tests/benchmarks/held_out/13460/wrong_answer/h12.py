def solve():
    n, m = map(int, input().split())
    cells = ''.join(input() for _ in range(n))
    layer = [(cells.find('R'), cells.find('B'))]
    known = set(layer)
    for turn in range(1, 11):
        upcoming = []
        for red, blue in layer:
            red_in = False
            for d in (-m, 1, m, -1):
                r, b = red, blue
                blue_in = False
                while cells[r + d] != '#':
                    r += d
                    if cells[r] == 'O':
                        red_in = True
                while cells[b + d] != '#':
                    b += d
                    if cells[b] == 'O':
                        blue_in = True
                if blue_in:
                    continue
                if red_in:
                    return turn
                if r == b:
                    if red * d > blue * d:
                        b -= d
                    else:
                        r -= d
                if (r, b) not in known:
                    known.add((r, b))
                    upcoming.append((r, b))
        layer = upcoming
    return -1


print(solve())
