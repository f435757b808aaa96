"""What instrument.py puts in front of a script. It writes the file that trace_file.h describes."""


def _grader_start(sites: int) -> None:
    import _operator
    import _struct  # type: ignore[import]
    import atexit
    import builtins
    import os
    import sys

    # The script may take any global name for its own.
    from builtins import float, int, len, list, min, str, tuple, type, zip

    steps_left = 400_000
    most_words, word_bytes, largest = 32, 32, 2**63 - 1
    hits, marks = [0] * sites, [0] * sites
    first, last = [(0, 0)] * sites, [(0, 0)] * sites
    words: "dict[str, None]" = {}
    tests = [_operator.eq, _operator.ne, _operator.lt, _operator.le, _operator.gt, _operator.ge,
             lambda a, b: a in b, lambda a, b: a not in b]
    first_membership_test = 6
    path = os.getcwd() + "/.trace"
    leave = os._exit

    def enter(site: int) -> None:
        nonlocal steps_left
        hits[site] += 1
        steps_left -= 1
        if steps_left < 0:
            leave(0)

    def fork(site: int, condition: object) -> object:
        if condition:
            marks[site] |= 2
            return True
        marks[site] |= 1
        return False

    def mark(site: int, gap: int) -> None:
        width = gap.bit_length()
        nearness = width if width <= 16 else 12 + width // 4 if width < 64 else 28
        marks[site] |= 1 << (nearness + 30 if gap > 0 else nearness)

    def note_word(word: object) -> None:
        if type(word) is str and len(words) < most_words and 0 < len(word) < word_bytes:
            words[word] = None

    def compare_texts(site: int, a: str, b: str) -> None:
        if a == b:
            marks[site] |= 1
            return
        same = 0
        for x, y in zip(a[:word_bytes], b):
            same += x == y
        # Each character that matches is a step nearer.
        longer = len(a) if len(a) > len(b) else len(b)
        marks[site] |= 1 << (min(longer - same, 28) + (30 if a > b else 0))
        note_word(b)
        note_word(a)

    def compare(site: int, test: int, a, b):  # type: ignore[no-untyped-def]
        result = tests[test](a, b)  # type: ignore[no-untyped-call]
        left, right = type(a), type(b)
        if test >= first_membership_test:
            marks[site] |= 1 if result else 2
            if left is str and (right is list or right is tuple) and len(words) < most_words:
                for word in b[:8]:
                    note_word(word)
        elif left is int and right is int:
            mark(site, a - b)
            if a != b:
                last[site] = a, b
                if not hits[site]:
                    hits[site], first[site] = 1, (a, b)
        elif left is str and right is str:
            compare_texts(site, a, b)
        elif (left is float or left is int) and (right is float or right is int):
            if -largest < a < largest and -largest < b < largest:
                mark(site, int(a - b) + (a > b) - (a < b))
        elif result is True or result is False:
            marks[site] |= 1 if result else 2
        return result

    def fitted(pair: "tuple[int, int]") -> "tuple[int, int]":
        return pair if -largest <= pair[0] <= largest >= pair[1] >= -largest else (0, 0)

    def write() -> None:
        numbers = [1]
        for count, seen, early, late in zip(hits, marks, first, last):
            numbers += (count, seen, *fitted(early), *fitted(late))
        data = _struct.pack("%dq" % len(numbers), *numbers)
        for word in words:
            data += word.encode(errors="replace")[:word_bytes].ljust(word_bytes, b"\0")
        file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
        os.write(file, data)
        os.close(file)

    def write_and_leave(status: int) -> None:
        write()
        leave(status)

    vars(builtins).update(_grader_enter=enter, _grader_fork=fork, _grader_compare=compare)
    os._exit = write_and_leave  # type: ignore[assignment]
    atexit.register(write)
    # Room for the calls above, at the script's deepest point.
    set_limit = sys.setrecursionlimit
    sys.setrecursionlimit = lambda limit: set_limit(min(limit + 8, 2**31 - 1))
    sys.setrecursionlimit(sys.getrecursionlimit())
    if "random" in sys._getframe(1).f_code.co_names:
        __import__("random").seed(0)
