#!/usr/bin/env python3
"""Counts the wrong programs that get a fix in a folder of problems, and tests each fix again.

It takes the same folder as search_real.py. If a problem has an author.txt, that is the program as
its author mended it.
"""

import argparse
import difflib
import json
import shutil
import statistics
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from search_real import GRADER, programs_of

# Ten times fix.survival_seconds.
LONG_SEARCH = ["--no-fix", "--seed", "77", "--budget", "15"]


@dataclass
class Result:
    language: str
    fixed: bool = False
    seconds: float = 0
    on_authors_line: bool = False
    survivals: list[bool] = field(default_factory=list)


def check(program: Path, problem: Path, *options: str) -> dict[str, Any]:
    run = subprocess.run(
        [str(GRADER), "check", str(program), "--problem", str(problem), "--format", "json",
         *options], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    report: dict[str, Any] = json.loads(run.stdout or "{}")
    return report


def authors_lines(program: Path, mended: Path) -> set[int]:
    before, after = ([line.rstrip() for line in file.read_bytes().splitlines()]
                     for file in (program, mended))
    changes = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return {line for kind, start, end, _, _ in changes if kind != "equal"
            for line in range(start + 1, max(end, start + 1) + 1)}


def survives(program: Path, problem: Path, patch: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copy(program, scratch))
        subprocess.run(["patch", "--silent", str(copy)], input=patch.encode(), check=True)
        return bool(check(copy, problem, *LONG_SEARCH).get("verdict") == "AC")


def measure(program: Path, problem: Path, report: dict[str, Any], again: bool) -> Result:
    result = Result(report["language"], bool(report["fixes"]), report["fix_seconds"])
    if result.fixed and (problem / "author.txt").exists():
        lines = authors_lines(program, problem / "author.txt")
        result.on_authors_line = bool(lines.intersection(report["fixes"][0]["lines"]))
    if again:
        result.survivals = [survives(program, problem, fix["patch"]) for fix in report["fixes"]]
    return result


def print_totals(name: str, results: list[Result]) -> None:
    fixed = [result for result in results if result.fixed]
    survivals = [survived for result in fixed for survived in result.survivals]
    print(f"{name}: {len(fixed)} of {len(results)} caught programs get a fix, "
          f"{sum(result.on_authors_line for result in fixed)} on the author's line; "
          f"{sum(survivals)} of {len(survivals)} fixes survive")
    if fixed:
        print(f"  median time to a fix: {statistics.median(r.seconds for r in fixed):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one folder for each problem")
    parser.add_argument("--reports", type=Path, metavar="DIR", required=True,
                        help="keeps each report; a program that has one is not checked again")
    parser.add_argument("--survival", action="store_true",
                        help="search each fix for ten times as long, with another seed")
    options = parser.parse_args()
    options.reports.mkdir(parents=True, exist_ok=True)

    results: list[Result] = []
    for problem in sorted(options.folder.glob("*")):
        for program in programs_of(problem, right=False):
            kept = options.reports / f"{problem.name}-{program.name}.json"
            if not kept.exists():
                kept.write_text(json.dumps(check(program, problem)))
            report = json.loads(kept.read_text())
            outcome: object = report.get("verdict", "error")
            if report.get("counterexamples"):
                outcome = result = measure(program, problem, report, options.survival)
                results.append(result)
            print(f"{problem.name:36} {outcome}", flush=True)
    for language in sorted({result.language for result in results}):
        print_totals(language, [result for result in results if result.language == language])
    print_totals("all", results)


if __name__ == "__main__":
    main()
