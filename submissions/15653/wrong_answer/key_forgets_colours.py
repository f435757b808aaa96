n, m = map(int, input().split())
text = ''.join(input() for _ in range(n))
walls = sum(1 << i for i, c in enumerate(text) if c == '#')
red, blue, hole = (1 << text.index(c) for c in 'RBO')


def push(bit, stop, k):
    while bit:
        ahead = bit << k if k > 0 else bit >> -k
        if ahead & stop:
            break
        bit = ahead & ~hole
    return bit


def bfs():
    queue = [(red, blue, 1)]
    seen = {red | blue}
    for r0, b0, cnt in queue:
        for k in (-m, m, -1, 1):
            r = push(r0, walls | b0, k)
            b = push(b0, walls | r, k)
            r = push(r, walls | b, k)
            if b and not r:
                return cnt
            if b and r | b not in seen:
                seen.add(r | b)
                queue.append((r, b, cnt + 1))
    return -1


print(bfs())
