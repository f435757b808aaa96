#!/usr/bin/env python3
"""Times an exchange of 100,000 lines in `grader check`, and between the same programs alone."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from search_real import GRADER

INTERACTOR = r"""#include <stdio.h>
int main(int argc, char** argv) {
  int turns, reply;
  if (argc < 2 || fscanf(fopen(argv[1], "r"), "%d", &turns) != 1) return 1;
  for (int turn = turns; turn > 0; --turn) {
    printf("%d\n", turn);
    fflush(stdout);
    if (scanf("%d", &reply) != 1 || reply != -turn) return 43;
  }
  return 42;
}"""
PROGRAM = r"""#include <stdio.h>
int main() {
  for (int turn; scanf("%d", &turn) == 1; fflush(stdout)) printf("%d\n", -turn);
}"""


def with_bare_pipes(folder: Path) -> None:
    (heard, said), (told, tell) = os.pipe(), os.pipe()
    interactor = subprocess.Popen([folder / "interactor", folder / "cases/1.in"], stdin=heard,
                                  stdout=tell)
    program = subprocess.Popen([folder / "program"], stdin=told, stdout=said)
    for end in heard, said, told, tell:
        os.close(end)
    assert (interactor.wait(), program.wait()) == (42, 0)


def with_grader(folder: Path) -> None:
    subprocess.run([GRADER, "check", "program.c", "--interactor", "interactor.c", "--tests",
                    "cases", "--time-limit", "60"], cwd=folder, check=True, capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000, help="in both directions together")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "cases").mkdir()
        (folder / "cases/1.in").write_text(f"{options.lines // 2}\n")
        for name, text in ("interactor", INTERACTOR), ("program", PROGRAM):
            (folder / f"{name}.c").write_text(text)
            subprocess.run(["gcc", "-O2", "-static", f"{name}.c", "-o", name], cwd=folder,
                           check=True)
        with_grader(folder)  # Fills the compile cache.
        ratios = []
        for _ in range(options.rounds):
            seconds = []
            for way in with_bare_pipes, with_grader:
                start = time.perf_counter()
                way(folder)
                seconds.append(time.perf_counter() - start)
            ratios.append(seconds[1] / seconds[0])
            print(f"bare pipes {seconds[0]:.3f} s, grader {seconds[1]:.3f} s")
    print(f"median ratio {statistics.median(ratios):.2f} (target: at most 1.5)")


if __name__ == "__main__":
    main()
