from functools import lru_cache

n, m = map(int, input().split())
grid = ''.join(input() for _ in range(n))
STEP = {'U': -m, 'R': 1, 'D': m, 'L': -1}


@lru_cache(None)
def tilt(red, blue, step):
    at = [red, blue]
    # 앞에 있는 구슬부터 굴린다
    for k in sorted((0, 1), key=lambda i: -at[i] * step):
        while at[k] and grid[at[k] + step] != '#' and at[k] + step != at[1 - k]:
            at[k] += step
            if grid[at[k]] == 'O':
                at[k] = 0
    return tuple(at)


@lru_cache(None)
def search(red, blue, left):
    for name, step in STEP.items():
        r, b = tilt(red, blue, step)
        if not b:
            continue
        if not r:
            return name
        if left > 1 and (r, b) != (red, blue):
            rest = search(r, b, left - 1)
            if rest:
                return name + rest
    return ''


for limit in range(1, 11):
    path = search(grid.index('R'), grid.index('B'), limit)
    if path:
        print(len(path), path, sep='\n')
        break
else:
    print(-1)
