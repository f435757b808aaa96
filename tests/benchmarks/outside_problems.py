#!/usr/bin/env python3
"""Compares `grader stress` with the usual shell loop, with Python on all three sides."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")).resolve() / "bin" / "grader"
READ = "n = int(input())\na = list(map(int, input().split()))\n"
PROGRAMS = {
    "gen.py": "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 10)\n"
              "print(n)\nprint(*(random.randint(-99, 99) for _ in range(n)))\n",
    "brute.py": READ + "print(max(sum(a[i:j + 1]) for j in range(n) for i in range(j + 1)))\n",
    "sol.py": READ + "for i in range(1, n):\n    a[i] += max(a[i - 1], 0)\nprint(max(a))\n",
}
SHELL_LOOP = """for ((seed = 1; seed <= $1; seed++)); do
  /usr/bin/python3 gen.py $seed > case.in
  /usr/bin/python3 sol.py < case.in > case.out
  /usr/bin/python3 brute.py < case.in > case.ans
  cmp -s case.out case.ans || exit 1
done"""


def timed(command: list[str], folder: str) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    return done.stdout, time.perf_counter() - start


def loop_rate(folder: str, cases: int) -> float:
    return cases / timed(["bash", "-c", SHELL_LOOP, "loop", str(cases)], folder)[1]


def grader_rate(folder: str, cases: int, jobs: int) -> float:
    report, seconds = timed(
        [str(GRADER), "stress", "sol.py", "--reference", "brute.py", "--generator", "gen.py",
         "--cases", str(cases), "--jobs", str(jobs), "--format", "json"], folder)
    return int(json.loads(report)["cases_run"]) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=600, help="the loop runs a tenth as many")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, text in PROGRAMS.items():
            Path(folder, name).write_text(text)
        cores = len(os.sched_getaffinity(0))
        rounds = [(loop_rate(folder, options.cases // 10), grader_rate(folder, options.cases, 1),
                   grader_rate(folder, options.cases, cores)) for _ in range(options.rounds)]
    rates = [statistics.median(column) for column in zip(*rounds)]
    for name, rate in zip(["shell loop", "grader --jobs 1", f"grader --jobs {cores}"], rates):
        print(f"{name:18}{rate:7.1f} cases/s {rate / rates[0]:5.1f}x")


if __name__ == "__main__":
    main()
