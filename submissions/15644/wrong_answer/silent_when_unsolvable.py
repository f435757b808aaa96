import sys

n, m = map(int, sys.stdin.readline().split())
start = sys.stdin.read().replace('\n', '')


def tilt(board, d):
    cells = list(board)
    for p in sorted([board.find('R'), board.find('B')], reverse=d > 0):
        ball, cells[p] = cells[p], '.'
        while cells[p + d] == '.':
            p += d
        if cells[p + d] != 'O':
            cells[p] = ball
    return ''.join(cells)


def bfs():
    queue = [(start, '')]
    seen = {start}
    while queue:
        board, route = queue.pop(0)
        if 'R' not in board:
            print(len(route))
            print(route)
            return
        if len(route) < 10:
            for name, d in zip('RLDU', (1, -1, m, -m)):
                after = tilt(board, d)
                if 'B' in after and after not in seen:
                    seen.add(after)
                    queue.append((after, route + name))


bfs()
