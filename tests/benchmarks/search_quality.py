#!/usr/bin/env python3
"""Measures how well `grader check` catches, minimises and names the specimens' mistakes.

Plain random testing runs beside it: the samples, then random boards of any size with 0-40% walls.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")) / "bin" / "grader"
SETS = {"tuning": ROOT / "submissions", "held-out": HERE / "held_out"}
SMALLEST_KNOWN = HERE / "smallest_known.json"
RANDOM_RUNS = 2000


@dataclass
class Outcome:
    caught_at: int | None
    caught_at_random: int | None
    area: int
    smallest_area: int
    named: set[str]
    labelled: set[str]


def check(program: Path, *options: object) -> dict[str, Any]:
    command = [str(word)
               for word in (GRADER, "check", program, "--no-fix", "--format", "json", *options)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    if done.returncode > 1:
        sys.exit(f"{program}: {done.stderr}")
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def smallest_board(report: dict[str, Any]) -> str | None:
    found = report["counterexamples"]
    return "/".join(found[0]["input"].split()[2:]) if found else None


def area(board: str) -> int:
    return len(board.replace("/", ""))


def random_board(rng: random.Random) -> str:
    while True:
        rows, columns = rng.randint(1, 8), rng.randint(1, 8)
        if rows * columns >= 3:
            break
    walls = rng.uniform(0, 0.4)
    cells = ["#" if rng.random() < walls else "." for _ in range(rows * columns)]
    for piece, cell in zip("RBO", rng.sample(range(len(cells)), 3)):
        cells[cell] = piece
    inner = ["".join(cells[row * columns:(row + 1) * columns]) for row in range(rows)]
    return "/".join(f"#{row}#" for row in ["#" * columns, *inner, "#" * columns])


def random_testing_options(folder: Path) -> list[object]:
    """Options under which the suite is the samples and random boards, and nothing else runs."""
    boards = folder / "marble-escape"
    boards.mkdir()
    for name in ("samples.txt", "library.txt"):
        (boards / name).write_text((ROOT / "cases/marble-escape" / name).read_text())
    rng = random.Random(1)
    lines = [f"all basics - {random_board(rng)}\n" for _ in range(RANDOM_RUNS)]
    (boards / "suite.txt").write_text("format 1\n" + "".join(lines))
    (folder / "config.yaml").write_text("search: {minimise_runs: 0, overruns: 1}")
    return ["--case-dir", folder, "--config", folder / "config.yaml"]


def first_random_failure(program: Path, options: list[object]) -> int | None:
    # A failure does not end a suite, so ask for a few cases before asking for all.
    for cases in (30, 200, RANDOM_RUNS):
        if caught_at := check(program, *options, "--cases", cases)["first_failure_at"]:
            return int(caught_at)
    return None


def measure(program: Path, label: dict[str, Any], known: str, options: list[object]) -> Outcome:
    report = check(program)
    board = smallest_board(report)
    found = area(board) if board else 0
    outcome = Outcome(report["first_failure_at"] or None, first_random_failure(program, options),
                      found, min(area(known), area(label["witness"]), found or 100),
                      {diagnosis["id"] for diagnosis in report["diagnoses"]},
                      set(label["mistakes"]))
    print(f"  {program.name}: run {outcome.caught_at} (random {outcome.caught_at_random}), area "
          f"{found} of {outcome.smallest_area}, {sorted(outcome.named)}, {report['seconds']:.1f} s",
          flush=True)
    return outcome


def summarise(name: str, outcomes: list[Outcome]) -> bool:
    """Prints one set's figures, and returns whether they meet the targets."""
    print(f"{name}: {len(outcomes)} wrong programs")
    for method, runs in (("grader", [o.caught_at for o in outcomes]),
                         ("random", [o.caught_at_random for o in outcomes])):
        ranks = [run or float("inf") for run in runs]
        within = ", ".join(f"{sum(r <= n for r in ranks)} within {n}" for n in (207, RANDOM_RUNS))
        print(f"  {method}: caught {within} runs; median run {statistics.median(ranks)}, "
              f"last {max(ranks)}")
    caught = [o for o in outcomes if o.caught_at]
    at_smallest = sum(o.area == o.smallest_area for o in caught)
    worst = max(o.area / o.smallest_area for o in caught)
    wrongly_named = sum(not o.named <= o.labelled for o in outcomes)
    catalogued = [o for o in outcomes if o.labelled]
    print(f"  {len(caught)} caught in all; {at_smallest} at the smallest known area, the worst at "
          f"{worst:.2f}x")
    print(f"  {sum(o.named == o.labelled for o in catalogued)} of {len(catalogued)} catalogued "
          f"ones fully named; {wrongly_named} wrong diagnoses")
    return (len(caught) == len(outcomes) and at_smallest >= 0.9 * len(caught) and worst <= 1.25
            and wrongly_named == 0)


def deepen(program: Path, known: str, folder: Path) -> str:
    """Looks for a smaller board with another seed, and enough runs to try all up to area 25."""
    config = folder / "deep.yaml"
    config.write_text("search: {minimise_runs: 70000, counterexamples: 1}")
    report = check(program, "--seed", 11, "--cases", 50000, "--config", config)
    known = min(smallest_board(report) or known, known, key=area)
    print(f"  {program.name}: {area(known)}", flush=True)
    return known


def right_programs_pass() -> bool:
    programs = sorted(SETS["tuning"].glob("*/accepted/*"))
    accused = [program.name for program in programs if check(program)["verdict"] != "AC"]
    print(f"right: {len(accused)} of {len(programs)} accused", *accused)
    return not accused


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*SETS, "right"], help="measure one set of programs")
    parser.add_argument("--deepen", action="store_true",
                        help=f"search far longer, and update {SMALLEST_KNOWN.name}")
    arguments = parser.parse_args()
    smallest: dict[str, str] = json.loads(SMALLEST_KNOWN.read_text())
    met = True
    with tempfile.TemporaryDirectory() as scratch:
        options = random_testing_options(Path(scratch))
        for name, folder in SETS.items():
            if arguments.only not in (None, name):
                continue
            outcomes = []
            for path, label in json.loads((folder / "labels.json").read_text())["programs"].items():
                known = smallest.get(path, label["witness"])
                if arguments.deepen:
                    smallest[path] = deepen(folder / path, known, Path(scratch))
                    SMALLEST_KNOWN.write_text(json.dumps(smallest, indent=1, sort_keys=True) + "\n")
                else:
                    outcomes.append(measure(folder / path, label, known, options))
            met = (arguments.deepen or summarise(name, outcomes)) and met
    if arguments.only in (None, "right") and not arguments.deepen:
        met = right_programs_pass() and met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
