from collections import deque


class Ball:
    def __init__(self, y, x):
        self.y, self.x, self.rolled = y, x, 0

    def roll(self, dy, dx):
        while MAP[self.y][self.x] != 'O' and MAP[self.y + dy][self.x + dx] != '#':
            self.y += dy
            self.x += dx
            self.rolled += 1
        return MAP[self.y][self.x] == 'O'


def solution(first):
    dq, used = deque([(first, 1)]), {first}
    while dq and dq[0][1] <= 10:
        cur, cnt = dq.popleft()
        print(cur, cnt)
        for dy, dx in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
            red, blue = Ball(*cur[:2]), Ball(*cur[2:])
            if blue.roll(dy, dx):
                continue
            if red.roll(dy, dx):
                return cnt
            if (red.y, red.x) == (blue.y, blue.x):
                late = red if red.rolled > blue.rolled else blue
                late.y -= dy
                late.x -= dx
            key = (red.y, red.x, blue.y, blue.x)
            if key not in used:
                used.add(key)
                dq.append((key, cnt + 1))
    return -1


N, M = map(int, input().split())
MAP = [input() for _ in range(N)]
flat = ''.join(MAP)
print(solution(divmod(flat.find('R'), M) + divmod(flat.find('B'), M)))
