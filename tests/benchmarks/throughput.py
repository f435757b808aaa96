"""Compares Grader with the loops that people write, on the same cores and with an empty cache.

    python3 tests/benchmarks/throughput.py class [--students 50]
    python3 tests/benchmarks/throughput.py large [--numbers 200000]

`class` grades C++ programs on 30 cases, a third of them wrong, against a loop that compiles, runs
and compares. `large` stress-tests on long inputs, against a loop with a generator in Python.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")).resolve() / "bin" / "grader"
CORES = len(os.sched_getaffinity(0))
COMPILE = "g++ -O2 -static -std=gnu++17"
BEST_SUM = """#include <bits/stdc++.h>
using namespace std;
int mix(int x) { return x * NUMBER + 1; }
int main() {
  ios::sync_with_stdio(false);
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto& x : a) cin >> x;
  long long best = START, run = 0;
  for (long long x : a) best = max(best, run = max(run + x, x));
  cout << best << endl;
}
"""
CLASS_LOOP = f"""{COMPILE} "$0" -o "$0.bin" && for case in tests/*.in; do
  timeout 2 "$0.bin" < $case | cmp -s - ${{case%.in}}.ans; done; true"""
STRESS_LOOP = """for seed in $(seq $1); do
  /usr/bin/python3 gen.py $seed > case$0.in
  ./sol < case$0.in > case$0.out; ./right < case$0.in | cmp - case$0.out || exit 255
done"""


def program(number: int, right: bool = True) -> str:
    return BEST_SUM.replace("NUMBER", str(number)).replace("START", "a[0]" if right else "0")


def timed(folder: Path, *command: str | Path, lines: str = "") -> tuple[str, float]:
    start = time.monotonic()
    done = subprocess.run(command, cwd=folder, input=lines, capture_output=True, text=True,
                          env={**os.environ, "GRADER_CACHE_DIR": str(folder / "cache")})
    if done.returncode != 0:
        raise SystemExit(done.stdout + done.stderr)
    return done.stdout, time.monotonic() - start


def side_by_side(folder: Path, script: str, jobs: list[str], words: int) -> float:
    return timed(folder, "xargs", "-n", str(words), "-P", str(CORES), "bash", "-c", script,
                 lines="\n".join(jobs))[1]


def grade_class(folder: Path, students: int) -> None:
    (folder / "tests").mkdir()
    (folder / "class").mkdir()
    (folder / "right.cpp").write_text(program(0))
    timed(folder, *COMPILE.split(), "right.cpp", "-o", "right")
    draw = random.Random(1)
    for case in range(30):
        values = [draw.randint(-99, 99 if case % 5 else -1) for _ in range(1 + case ** 2)]
        text = f"{len(values)}\n{' '.join(map(str, values))}\n"
        (folder / f"tests/{case}.in").write_text(text)
        (folder / f"tests/{case}.ans").write_text(timed(folder, "./right", lines=text)[0])
    files = [f"class/student{number}.cpp" for number in range(1, students + 1)]
    for number, file in enumerate(files, 1):
        (folder / file).write_text(program(number, number % 3 != 0))
    timed(folder, GRADER, "init", "sums", "--tests", "tests", "--reference", "right.cpp")
    shutil.rmtree(folder / "cache")
    own = timed(folder, GRADER, "grade", "class", "--problem", "sums",
                "--out", "out")[1]
    loop = side_by_side(folder, CLASS_LOOP, files, 1)
    print(f"grade {own:.1f} s, loop {loop:.1f} s: {loop / own:.1f}x")


def stress_large(folder: Path, numbers: int) -> None:
    for number, name in enumerate(["sol", "right"]):
        (folder / f"{name}.cpp").write_text(program(number))
        timed(folder, *COMPILE.split(), f"{name}.cpp", "-o", name)
    (folder / "input.yaml").write_text(
        f"input:\n  - n: {numbers}..{numbers}\n  - a: {{array: n, of: -10^9..10^9}}\n")
    (folder / "gen.py").write_text(
        f"import random, sys\nrandom.seed(sys.argv[1])\nprint({numbers})\n"
        f"print(*(random.randint(-10**9, 10**9) for _ in range({numbers})))\n")

    def stress(cases: int) -> tuple[int, float]:
        report, seconds = timed(folder, GRADER, "stress", "sol.cpp", "--reference", "right.cpp",
                                "--input-format", "input.yaml", "--cases", str(cases), "--seed",
                                "1", "--format", "json")
        return json.loads(report)["cases_run"], seconds

    stress(200)  # Neither side is timed compiling.
    cases, seconds = stress(400)
    loop = 10 * CORES / side_by_side(folder, STRESS_LOOP, [f"{i} 10" for i in range(CORES)], 2)
    print(f"stress {cases / seconds:.1f} cases/s, loop {loop:.1f} on {CORES} cores: "
          f"{cases / seconds / loop:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["class", "large"])
    parser.add_argument("--students", type=int, default=50)
    parser.add_argument("--numbers", type=int, default=200_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.measure == "class":
            grade_class(Path(scratch), options.students)
        else:
            stress_large(Path(scratch), options.numbers)


if __name__ == "__main__":
    main()
