"""Small outside problems, for tests to write into a folder."""

from harness import ROOT

EXAMPLES = ROOT / "examples"

READ = "input()\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
# Wrong when some number is 7 or more.
CAPPED_SUM = READ + "print(sum(min(x, 6) for x in a))\n"
GENERATOR = """import random, sys
random.seed(sys.argv[-1])
n = int(sys.argv[1]) if len(sys.argv) > 2 else random.randint(3, 9)
print(n)
print(*(random.randint(1, 99) for _ in range(n)))
"""
VALIDATOR = """import re, sys
text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\\d*\\n[1-9]\\d*( [1-9]\\d*)*\\n", text)
n, *a = map(int, text.split())
assert n == len(a) and max(a) <= int((sys.argv + [99])[1]), "out of range"
sys.exit(42)
"""
ARRAY = "input:\n  - n: 1..1000\n  - a: {array: n, of: 1..99}\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def smallest(found):
    return found["counterexamples"][0]["input"]


def notes(found):
    return {note["id"]: note["text"]["en"] for note in found["notes"]}
