"""A small ICPC/Kattis package, and ways to judge on it."""

import json

from harness import grader, report
from problem_files import CAPPED_SUM, SUM, VALIDATOR, write

MODERN = "problem_format_version: 2025-09\nname: {en: Sum}\nlimits: {time_limit: 3}\n"
CASES = {"sample/1": [1, 2], "secret/a/1": [3], "secret/a/2": [4, 5],
         "secret/b/1": [6, 6], "secret/b/2": [2, 50, 9], "secret/b/3": [1]}
HALF_CREDIT = """import sys
output, answer = int(input()), int(open(sys.argv[2]).read())
if output < answer:
    open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5")
open(sys.argv[3] + "judgemessage.txt", "w").write("too much")
sys.exit(43 if output > answer else 42)
"""


def make_package(tmp_path):
    files = {"problem.yaml": MODERN, "input_validators/limits.py": VALIDATOR,
             "submissions/accepted/right.py": SUM,
             "submissions/wrong_answer/capped.py": CAPPED_SUM}
    for name, numbers in CASES.items():
        files[f"data/{name}.in"] = f"{len(numbers)}\n{' '.join(map(str, numbers))}\n"
        files[f"data/{name}.ans"] = f"{sum(numbers)}\n"
    return write(tmp_path / "sum", files)


def check(package, program, status, cases=20):
    write(package.parent, {"sol.py": program})
    command = ["check", package.parent / "sol.py", "--problem", package, "--cases", cases]
    return grader(*command, status=status).stderr if status > 1 else report(*command, status=status)


def score(package):
    """The share of the points that goes to a program that fails only secret/b/2."""
    write(package.parent, {"class/student.py": CAPPED_SUM})
    grader("grade", "class", "--problem", package, "--out", "marks", cwd=package.parent, status=0)
    [student] = json.loads((package.parent / "marks/results.json").read_text())["students"]
    return student["score"] / student["max_score"]


def regress(package, status, *options):
    """The checks by their names within the package."""
    done = report("regress", package, "--cases", len(CASES), *options, status=status)
    return {check["id"].split("/", 1)[1]: check for check in done["checks"]}
