def main():
    h, w = map(int, input().split())
    s = ''
    for _ in range(h):
        s += input()
    hole = s.find('O')

    def end(p, step):
        while p != hole and s[p + step] != '#':
            p += step
        return p

    start = (s.find('R'), s.find('B'))
    dist = {start: 0}
    order = [start]
    for red, blue in order:
        for step in (1, -1, w, -w):
            r, b = end(red, step), end(blue, step)
            if b == hole:
                continue
            if r == hole:
                return dist[red, blue] + 1
            if r == red or b == blue:
                continue
            if r == b:
                if abs(r - red) < abs(b - blue):
                    b -= step
                else:
                    r -= step
            if (r, b) not in dist:
                dist[r, b] = dist[red, blue] + 1
                order.append((r, b))
    return -1


print(main())
