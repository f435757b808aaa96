#!/usr/bin/env python3
"""Runs the README's command on wrong and right programs, and counts catches and accusations.

The folder holds validators.py and the problems. Each problem is a folder, or NAME.txt in which a
line `-- FILE --` starts each file: statement.*, samples such as 1.in and 1.out, reference.*, and
programs named wrong_* and right_*. validators.py defines is_legal(problem, input). A catch counts
only if the input that is shown first is legal.
"""

import argparse
import json
import os
import re
import runpy
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")).resolve() / "bin" / "grader"
Files = dict[str, bytes]
Result = Literal["passed", "fails a sample", "fails on a legal input", "fails on an illegal input",
                 "error"]


@dataclass(frozen=True)
class Outcome:
    program: str  # As PROBLEM/FILE.
    result: Result
    detail: str  # The verdict and the input's start, or what went wrong.
    seconds: float
    fix_lines: tuple[int, ...] = ()

    @property
    def is_right(self) -> bool:
        return "/right_" in self.program

    def __str__(self) -> str:
        fix = f"  fixed at {self.fix_lines}" if self.fix_lines else ""
        return f"{self.program:46} {self.seconds:5.1f} s  {self.result}  {self.detail}{fix}"


def problems_in(folder: Path) -> Iterator[tuple[str, Files]]:
    for path in sorted(folder.iterdir()):
        if path.is_dir():
            yield path.name, {file.name: file.read_bytes() for file in path.glob("*.*")}
        elif path.suffix == ".txt":
            _, *parts = re.split(rb"(?m)^-- (\S+) --\n", path.read_bytes())
            yield path.stem, {name.decode(): text for name, text in zip(parts[::2], parts[1::2])}


def check(program: str, files: Files, given: str, options: Sequence[str],
          is_legal: Callable[[str, str], bool], env: dict[str, str] | None) -> Outcome:
    """Grader sees the program, the reference, and either the statement or the samples."""
    problem, name = program.split("/")
    [reference] = [file for file in files if file.startswith("reference.")]
    command = [str(GRADER), "check", name, "--reference", reference, "--format", "json"]
    if given == "statement":
        [statement] = shown = [file for file in files if file.startswith("statement.")]
        command += ["--statement", statement]
    else:
        shown = [file for file in files if file.endswith((".in", ".out"))]
    with tempfile.TemporaryDirectory() as folder:
        for file in [name, reference, *shown]:
            Path(folder, file).write_bytes(files[file])
        start = time.monotonic()
        done = subprocess.run([*command, *options], cwd=folder, env=env, capture_output=True,
                              encoding="utf-8")
        seconds = time.monotonic() - start
    if done.returncode == 0:
        return Outcome(program, "passed", "", seconds)
    report = json.loads(done.stdout or "{}")
    if report.get("failed_samples"):
        return Outcome(program, "fails a sample", report["verdict"], seconds)
    if done.returncode != 1 or not report.get("counterexamples"):
        return Outcome(program, "error", report.get("verdict", done.stderr.strip()), seconds)
    first = report["counterexamples"][0]
    legal = is_legal(problem, first["input"])
    return Outcome(program, "fails on a legal input" if legal else "fails on an illegal input",
                   f"{first['verdict']} {first['input'][:40]!r}", seconds,
                   tuple(line for fix in report["fixes"][:1] for line in fix["lines"]))


def measure(folder: Path, given: str, options: Sequence[str], only: str = "*", at_once: int = 1,
            env: dict[str, str] | None = None) -> Iterator[Outcome]:
    is_legal = runpy.run_path(str(folder / "validators.py"))["is_legal"]
    programs = {f"{problem}/{name}": files for problem, files in problems_in(folder)
                for name in sorted(files) if name.startswith(("wrong_", "right_"))}
    with ThreadPoolExecutor(at_once) as pool:
        yield from pool.map(lambda each: check(each, programs[each], given, options, is_legal, env),
                            [each for each in programs if fnmatch(each, only)])


def caught(outcomes: Sequence[Outcome]) -> int:
    return sum(not each.is_right and each.result == "fails on a legal input" for each in outcomes)


def fixed(outcomes: Sequence[Outcome]) -> int:
    return sum(not each.is_right and bool(each.fix_lines) for each in outcomes)


def accused(outcomes: Sequence[Outcome]) -> int:
    return sum(each.is_right and each.result.startswith("fails") for each in outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     epilog="Other options go to grader check.")
    parser.add_argument("--folder", type=Path, default=ROOT / "tests" / "quality")
    parser.add_argument("--given", choices=["statement", "samples"], default="statement")
    parser.add_argument("--only", default="*", help="a pattern for PROBLEM/FILE")
    arguments, options = parser.parse_known_args()
    outcomes = []
    for outcome in measure(arguments.folder, arguments.given, options, arguments.only):
        print(outcome, flush=True)
        outcomes.append(outcome)
    right = sum(each.is_right for each in outcomes)
    print(f"Caught on a legal input: {caught(outcomes)} of {len(outcomes) - right} wrong programs")
    print(f"Fixed: {fixed(outcomes)}")
    print(f"Accused: {accused(outcomes)} of {right} right programs")
    print(f"Errors: {sum(each.result == 'error' for each in outcomes)}")


if __name__ == "__main__":
    main()
