#!/usr/bin/env python3
"""Times the first counterexample against its allowance: 2 s, a compilation and ten runs."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")).resolve() / "bin" / "grader"
READ = "input()\na = list(map(int, input().split()))\n"
BURN = "import time\nt = time.process_time()\nwhile time.process_time() - t < {}: pass\n"
FILES = {
    "input.yaml": "input:\n  - n: 1..1000000\n  - a: {array: n, of: -10^9..10^9}\n",
    # Quadratic, so that it runs out of time on the large cases.
    "ref.py": READ + "print(max(sum(a[i:]) for i in range(len(a))))\n",
    "gen.py": "import random, sys\nrandom.seed(sys.argv[2])\nn = int(sys.argv[1])\nprint(n)\n"
              "print(*(random.randint(-99, 99) for _ in range(n)))\n",
    "wrong.py": READ + "print(sum(a))\n",
    "slow.py": BURN.format(0.1) + READ + "print(sum(a))\n",
    "slower.py": BURN.format(1) + READ + "print(sum(a))\n",
    "hangs.py": READ + "while len(a) > 5: pass\nprint(sum(a))\n",
    "wrong.cpp": "#include <iostream>\nint main() { long n, x, s = 0; std::cin >> n;\n"
                 "while (n-- && std::cin >> x) s += x; std::cout << s; }\n",
    "board.py": BURN.format(0.1) + "print(1)\n",
}
DESCRIBED = ["--reference", "ref.py", "--input-format", "input.yaml"]
GENERATED = ["--reference", "ref.py", "--generator", "gen.py", "--generator-args", "{size:1000000}"]
CHECKS = [("wrong.py", DESCRIBED), ("wrong.py", GENERATED), ("wrong.cpp", DESCRIBED),
          ("slow.py", DESCRIBED), ("slower.py", DESCRIBED), ("hangs.py", DESCRIBED),
          ("board.py", ["--problem", "15653"])]


def seconds_of(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, input=b"1\n1\n", check=True, capture_output=True)
    return time.perf_counter() - start


def allowance(program: str, folder: Path) -> float:
    if program.endswith(".py"):
        return 2 + 10 * seconds_of(["/usr/bin/python3", program], folder)
    compiling = seconds_of(["g++", "-O2", "-static", program], folder)
    return 2 + compiling + 10 * seconds_of(["./a.out"], folder)


def seconds_to_counterexample(program: str, options: list[str], folder: Path) -> float:
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        with subprocess.Popen(
                [str(GRADER), "check", program, *options], cwd=folder, text=True,
                stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                env={**os.environ, "GRADER_CACHE_DIR": cache, "LANG": "C.UTF-8"}) as process:
            assert process.stderr is not None
            next(line for line in process.stderr if line.startswith("Found "))
            seconds = time.perf_counter() - start
            process.terminate()
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in FILES.items():
            (folder / file).write_text(text)
        for program, options in CHECKS:
            allowed = allowance(program, folder)
            taken = seconds_to_counterexample(program, options, folder)
            print(f"{program:10} {options[-1]:15} {taken:5.2f} s of {allowed:5.2f} s: "
                  f"{taken / allowed:.2f}")


if __name__ == "__main__":
    main()
