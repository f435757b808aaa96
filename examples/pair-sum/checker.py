import sys
from pathlib import Path

input_file, answer_file, feedback = map(Path, sys.argv[1:4])
n, target, *values = map(int, input_file.read_text().split())
words = sys.stdin.buffer.read().split()


def fault() -> str:
    if words == [b"-1"]:
        return "" if answer_file.read_text().strip() == "-1" else "there is such a pair"
    if len(words) != 2 or not all(word.isdigit() and len(word) < 10 for word in words):
        return "expected two positions, or -1"
    i, j = map(int, words)
    if i == j or not (1 <= i <= n and 1 <= j <= n):
        return f"expected two different positions from 1 to {n}"
    total = values[i - 1] + values[j - 1]
    return "" if total == target else f"these add up to {total}"


message = fault()
(feedback / "judgemessage.txt").write_text(message)
sys.exit(43 if message else 42)
