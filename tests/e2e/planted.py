"""Small programs for problem 13459 with a fault planted where a test wants it."""

from harness import SUBMISSIONS

RIGHT = (SUBMISSIONS / "13459/accepted/string_replace.py").read_text()


def wrong_when(condition, action="print(1 - solve(rows))"):
    """Does `action` in place of answering when `condition` holds of `rows`."""
    solver = RIGHT[:RIGHT.index("print(solve(")]
    return (f"{solver}rows = tuple(sys.stdin.read().split()[2:])\n"
            f"if {condition}:\n    {action}\nelse:\n    print(solve(rows))\n")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
