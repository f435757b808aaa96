"""Which inputs each problem's statement allows, written apart from Grader's reading of it.

Each function has a problem's name, takes an input, and asserts its rules.
"""

import re
from itertools import accumulate


class Lines:
    def __init__(self, text: str) -> None:
        self.rest = text.splitlines()[::-1]

    def word(self, pattern: str) -> str:
        line = self.rest.pop()
        assert re.fullmatch(pattern, line)
        return line

    def numbers(self, count: int, low: int, high: int) -> list[int]:
        values = [int(word) for word in self.rest.pop().split()]
        assert len(values) == count and all(low <= value <= high for value in values)
        return values

    def number(self, low: int, high: int) -> int:
        return self.numbers(1, low, high)[0]

    def rows(self, count: int, width: int, low: int, high: int) -> list[list[int]]:
        return [self.numbers(width, low, high) for _ in range(count)]


def is_legal(problem: str, text: str) -> bool:
    validate, lines = globals()[problem], Lines(text)
    try:
        validate(lines)
    except (AssertionError, IndexError, ValueError):
        return False
    return not lines.rest


def best_segment(lines: Lines) -> None:
    tests = [lines.numbers(lines.number(1, 10**4), -10**6, 10**6)
             for _ in range(lines.number(1, 100))]
    assert sum(map(len, tests)) <= 10**4


def best_trade(lines: Lines) -> None:
    lines.numbers(lines.number(2, 200_000), -10**9, 10**9)


def boxes(lines: Lines) -> None:
    a, b = lines.numbers(2, 1, 10**18)
    assert b <= a


def bracket_depth(lines: Lines) -> None:
    depths = list(accumulate(1 if c == "(" else -1 for c in lines.word("[()]{2,5000}")))
    assert min(depths) == depths[-1] == 0


def common_letter(lines: Lines) -> None:
    lines.word("[a-z]{1,1000}")


def components(lines: Lines) -> None:
    n, m = lines.numbers(2, 0, 4950)
    assert 1 <= n <= 100 and len({(u, v) for u, v in lines.rows(m, 2, 1, n) if u < v}) == m


def delivery(lines: Lines) -> None:
    n, m = lines.numbers(2, 1, 2000)
    assert 2 <= n <= 500
    assert all(a != b and max(a, b) <= n for a, b, _ in lines.rows(m, 3, 1, 10**9))


def divisors(lines: Lines) -> None:
    lines.number(1, 10**9)


def equal_pairs(lines: Lines) -> None:
    lines.numbers(lines.number(1, 200_000), 1, 10**9)


def farthest_vertex(lines: Lines) -> None:
    n = lines.number(2, 5000)
    boss = list(range(n + 1))
    for u, v in lines.rows(n - 1, 2, 1, n):
        while boss[u] != u:
            u = boss[u]
        while boss[v] != v:
            v = boss[v]
        assert u != v
        boss[max(u, v)] = min(u, v)


def grid_paths(lines: Lines) -> None:
    height, width = lines.numbers(2, 2, 60)
    for _ in range(height):
        lines.word(f"[.#]{{{width}}}")


def longest_cycle(lines: Lines) -> None:
    n = lines.number(1, 5000)
    assert len(set(lines.numbers(n, 1, n))) == n


def longest_streak(lines: Lines) -> None:
    lines.word(f"[01]{{{lines.number(1, 5000)}}}")


def pair_products(lines: Lines) -> None:
    lines.numbers(lines.number(2, 10**4), 0, 10**9)


def podium(lines: Lines) -> None:
    n, k = lines.numbers(2, 1, 1000)
    assert k <= n == len({lines.number(1, 10**5) for _ in range(n)})


def range_sums(lines: Lines) -> None:
    n, q = lines.numbers(2, 1, 3000)
    lines.numbers(n, 1, 10**6)
    assert all(left <= right for left, right in lines.rows(q, 2, 1, n))


def shows(lines: Lines) -> None:
    assert all(start < end for start, end in lines.rows(lines.number(1, 2000), 2, 0, 10**5))


def street_lamps(lines: Lines) -> None:
    places = lines.numbers(lines.number(2, 10**4), 1, 10**9)
    assert places == sorted(set(places))


def team_sizes(lines: Lines) -> None:
    n = lines.number(2, 10**4)
    assert all(boss < worker for worker, boss in enumerate(lines.numbers(n - 1, 1, n), 2))


def trimmed_mean(lines: Lines) -> None:
    lines.numbers(lines.number(3, 100), 0, 100)
