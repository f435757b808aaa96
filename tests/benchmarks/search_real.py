#!/usr/bin/env python3
"""Counts the wrong programs that the default search catches in a folder of problems, and times it.

Each problem is a problem folder or a testcase.ac folder. Times run from the start of the command,
so they include compiling; each binary has a cache of its own, which starts empty, unless --cache
names one for all.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")).resolve() / "bin" / "grader"
NO_MINIMISING = "search: {minimise_runs: 0, cases_after_failure: 0, counterexamples: 1}\n"
FOUND = re.compile(r"Found ([A-Z]+) at ")


@dataclass(frozen=True)
class Outcome:
    result: Literal["failed", "passed", "error"]
    detail: str  # The verdict, or what went wrong.
    seconds: float


def programs_of(problem: Path, right: bool) -> list[Path]:
    if right:
        return (sorted(problem.glob("submissions/accepted/*"))
                or sorted(problem.glob("correct_*")))
    return (sorted(problem.glob("submissions/wrong_answer/*"))
            or sorted(problem.glob("rejected_*"))[:1])


def outcome_at_exit(status: int, report: str, remarks: str, seconds: float) -> Outcome:
    """Judges a run that announced no failure. A program that did not compile is an error."""
    if status == 0:
        return Outcome("passed", "", seconds)
    try:
        fields = json.loads(report)
    except json.JSONDecodeError:
        fields = {}
    if status == 1 and fields.get("counterexamples"):
        return Outcome("failed", fields["counterexamples"][0]["verdict"], seconds)
    cause = " ".join(f"{fields.get('verdict', '')} {fields.get('message') or remarks}".split())
    return Outcome("error", f"status {status}: {cause[:200]}", seconds)


def check(binary: Path, arguments: list[str], cache: Path) -> Outcome:
    remarks = ""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+", errors="replace") as report:
        with subprocess.Popen(
                [str(binary), "check", "--format", "json", "--lang", "en", *arguments],
                stdin=subprocess.DEVNULL, stdout=report, stderr=subprocess.PIPE, errors="replace",
                env={**os.environ, "GRADER_CACHE_DIR": str(cache)}) as process:
            assert process.stderr is not None
            for line in process.stderr:
                if found := FOUND.match(line):
                    seconds = time.perf_counter() - start
                    process.terminate()
                    process.communicate()
                    return Outcome("failed", found[1], seconds)
                remarks += line
        seconds = time.perf_counter() - start
        report.seek(0)
        return outcome_at_exit(process.returncode, report.read(), remarks, seconds)


def word_for(result: str, right: bool) -> str:
    words = {"failed": "accused"} if right else {"failed": "caught", "passed": "missed"}
    return words.get(result, result)


def cell(outcome: Outcome, right: bool) -> str:
    if outcome.result == "error":
        return f"error ({outcome.detail})"
    return f"{word_for(outcome.result, right):7} {outcome.detail:3} {outcome.seconds:6.2f} s"


def print_comparison(now: list[Outcome], baseline: list[Outcome]) -> None:
    pairs = list(zip(now, baseline))
    missed = [new.result for new, old in pairs if old.result == "passed"]
    lost = sum(old.result == "failed" and new.result != "failed" for new, old in pairs)
    print(f"Missed by the baseline and caught now: {missed.count('failed')} of {len(missed)}")
    print(f"Caught by the baseline and not now: {lost}")
    both = [(new, old) for new, old in pairs if new.result == old.result == "failed"]
    if both:
        after = statistics.median(new.seconds for new, _ in both)
        before = statistics.median(old.seconds for _, old in both)
        print(f"Median time to a first failure, over the {len(both)} that both catch: "
              f"{after:.2f} s now, {before:.2f} s for the baseline, {after / before:.2f} times")


def print_totals(outcomes: dict[str, list[Outcome]], right: bool) -> None:
    for name, column in outcomes.items():
        results: list[str] = [outcome.result for outcome in column]
        counts = (f"{word_for(result, right)} {results.count(result)}"
                  for result in ("failed", "passed", "error"))
        print(f"{name}: {', '.join(counts)}, of {len(results)}")
    if right:
        return
    if "baseline" in outcomes:
        print_comparison(outcomes["now"], outcomes["baseline"])
    elif times := [outcome.seconds for outcome in outcomes["now"] if outcome.result == "failed"]:
        print(f"Median time to a first failure: {statistics.median(times):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one folder for each problem")
    parser.add_argument("--baseline", type=Path, metavar="BINARY", help="another Grader to run")
    parser.add_argument("--only", default="", metavar="TEXT",
                        help="only programs with this in their path within the folder")
    parser.add_argument("--limit", type=int, metavar="N", help="only the first N programs")
    parser.add_argument("--include", action="append", default=[], metavar="DIR",
                        help="a folder of headers, such as testlib.h")
    parser.add_argument("--cache", type=Path, metavar="DIR",
                        help="keep compiled programs here, which spoils the times")
    parser.add_argument("--right", action="store_true",
                        help="check the accepted programs, and count accusations")
    options = parser.parse_args()

    binaries = {"now": GRADER}
    if options.baseline:
        binaries["baseline"] = options.baseline.resolve()
    for binary in binaries.values():
        if not binary.is_file():
            parser.error(f"there is no Grader at {binary}")
    programs = [(problem, program) for problem in sorted(options.folder.glob("*"))
                for program in programs_of(problem, options.right)
                if options.only in str(program.relative_to(options.folder))][:options.limit]
    if not programs:
        parser.error(f"no program to check in the folders of {options.folder}")

    outcomes: dict[str, list[Outcome]] = {name: [] for name in binaries}
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "config.yaml")
        config.write_text(NO_MINIMISING)
        shared = ["--config", str(config), *(f"--include={path}" for path in options.include)]
        for problem, program in programs:
            arguments = [str(program), "--problem", str(problem), *shared]
            for name, binary in binaries.items():
                cache = options.cache or Path(scratch, name)
                outcomes[name].append(check(binary, arguments, cache))
            cells = (f"{name}: {cell(column[-1], options.right)}"
                     for name, column in outcomes.items())
            print(f"{problem.name + '/' + program.name:36}", *cells, sep="  ", flush=True)
    print_totals(outcomes, options.right)


if __name__ == "__main__":
    main()
