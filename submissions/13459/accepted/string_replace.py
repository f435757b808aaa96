import sys

RULES = (('.R', 'R.'), ('.B', 'B.'), ('OR', 'O.'), ('OB', 'O.'))
cache = {}


def settle(line):
    if line not in cache:
        now, before = line, None
        while now != before:
            before = now
            for old, new in RULES:
                now = now.replace(old, new)
        cache[line] = now
    return cache[line]


def tilts(rows):
    cols = [''.join(c) for c in zip(*rows)]
    yield tuple(settle(r) for r in rows)
    yield tuple(settle(r[::-1])[::-1] for r in rows)
    yield tuple(map(''.join, zip(*[settle(c) for c in cols])))
    yield tuple(map(''.join, zip(*[settle(c[::-1])[::-1] for c in cols])))


def solve(start):
    level, seen = [start], {start}
    for _ in range(10):
        following = []
        for rows in level:
            for after in tilts(rows):
                text = ''.join(after)
                if 'B' not in text or after in seen:
                    continue
                if 'R' not in text:
                    return 1
                seen.add(after)
                following.append(after)
        level = following
    return 0


print(solve(tuple(sys.stdin.read().split()[2:])))
