"""Times the wait for the counterexample, the report and the fix of `grader check`.

    python3 tests/benchmarks/wait.py FOLDER... [--against OTHER_GRADER] [-- CHECK OPTIONS]

Each folder holds a wrong program `sol.*`, its samples or statement, and a right one `ref/ref.*`.
Each check runs with an empty cache, and again after a comment is added to the program. Waits are
given in plain compilations of a C or C++ program or, with --against, as shares of the other's.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")).resolve() / "bin" / "grader"
SIGNS = {"counterexample": r"Found (a difference|[A-Z]{2,3} at)",
         "report": r"(WA|RE|TLE|MLE|OLE)  ", "fix": r"Fix  "}
Waits = dict[str, float]


def check(grader: Path, program: Path, options: list[str]) -> Waits:
    folder = program.parent
    reference = next(folder.glob("ref/ref.*"))
    waits: Waits = {}
    start = time.monotonic()
    with subprocess.Popen([grader, "check", program.name, "--reference", reference, *options],
                          cwd=folder, env={**os.environ, "GRADER_CACHE_DIR": f"{folder}/.cache"},
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace") as process:
        for line in process.stdout or []:
            for name, sign in SIGNS.items():
                if re.match(sign, line):
                    waits.setdefault(name, time.monotonic() - start)
    return {**waits, "end": time.monotonic() - start}


def compilation(program: Path) -> float:
    for standard in ["gnu99"] if program.suffix == ".c" else ["gnu++17", "gnu++20"]:
        start = time.monotonic()
        done = subprocess.run(["gcc" if program.suffix == ".c" else "g++", program, "-O2", "-lm",
                               "-static", f"-std={standard}", "-DONLINE_JUDGE", "-o", "plain"],
                              cwd=program.parent, capture_output=True, check=False)
        if done.returncode == 0:
            break
    return time.monotonic() - start


def ratios(folder: Path, against: Path | None, options: list[str]) -> Waits:
    with tempfile.TemporaryDirectory() as scratch:
        program = next(shutil.copytree(folder, Path(scratch, "new")).glob("sol.*"))
        cold = check(GRADER, program, options)
        print(folder.name, *(f"{name} {seconds:.1f} s" for name, seconds in cold.items()), end="; ")
        if against:
            copy = shutil.copytree(folder, Path(scratch, "old"))
            other = check(against, copy / program.name, options)
            print("other", *(f"{name} {seconds:.1f} s" for name, seconds in other.items()),
                  flush=True)
            return {name: cold[name] / other[name] for name in cold if name in other}
        if "fix" in cold:
            program.write_bytes(program.read_bytes() + b"\n// edited\n")
            cold["fix after an edit"] = check(GRADER, program, options).get("fix", float("inf"))
        unit = compilation(program)
        print(f"again {cold.get('fix after an edit', 0):.1f} s; compiles in {unit:.1f} s",
              flush=True)
        return {name: seconds / unit for name, seconds in cold.items()}


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--against", type=Path)
    chosen = parser.parse_args(sys.argv[1:split])
    rows = [ratios(folder, chosen.against, sys.argv[split + 1:]) for folder in chosen.folders]
    for name in [*SIGNS, "fix after an edit"]:
        if values := [row[name] for row in rows if name in row]:
            print(f"{name}: median {statistics.median(values):.2f} of {len(values)}, "
                  f"from {min(values):.2f} to {max(values):.2f}")


if __name__ == "__main__":
    main()
