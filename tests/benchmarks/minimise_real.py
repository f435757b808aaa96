#!/usr/bin/env python3
"""Counts the counterexamples that are as small as those from ten times the budget.

It takes the same folder of problems as search_real.py. The longer check has another seed.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from search_real import GRADER, programs_of

TEN_TIMES = ("search: {seed: 2, budget: 100, cases_after_failure: 6000, minimise_runs: 120000, "
             "minimise_seconds: 150}\n")


def smallest_size(arguments: list[str]) -> int | None:
    run = subprocess.run([str(GRADER), "check", "--no-fix", "--format", "json", *arguments],
                         stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if run.returncode != 1:
        return None
    return min((found["size"] for found in json.loads(run.stdout)["counterexamples"]), default=None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one folder for each problem")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth program")
    options = parser.parse_args()
    programs = [(problem, program) for problem in sorted(options.folder.glob("*"))
                for program in programs_of(problem, right=False)][::options.every]

    as_small: list[bool] = []
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "config.yaml")
        config.write_text(TEN_TIMES)
        for problem, program in programs:
            arguments = [str(program), "--problem", str(problem)]
            usual = smallest_size(arguments)
            longer = None if usual is None else smallest_size([*arguments, "--config", str(config)])
            if usual is not None and longer is not None:
                as_small.append(usual <= longer)
            print(f"{problem.name:36} default: {usual}  ten times: {longer}", flush=True)
    print(f"No larger than with ten times the budget: {sum(as_small)} of {len(as_small)}")


if __name__ == "__main__":
    main()
