#!/usr/bin/env python3
"""Measures the sandbox's limits, its verdicts under load, its leaks, and warm against fresh."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")) / "bin" / "grader"
SUBMISSIONS = ROOT / "submissions"
BOARD = "3 5\n#####\n#ROB#\n#####\n"
SPIN = "int main() { for (;;); }"
HOG = """#include <stdlib.h>
#include <string.h>
char* volatile kept;
int main() { for (int i = 0; i < 1024; ++i) memset(kept = malloc(1 << 20), 1, 1 << 20); }"""
HALF = """#include <stdio.h>
#include <time.h>
int main() { while (clock() < CLOCKS_PER_SEC / 10); puts("1"); }"""


def check(program: Path, *options: object) -> dict[str, Any]:
    command = [GRADER, "check", program, "--no-fix", "--format", "json", *options]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def run_once(text: str, *options: object) -> dict[str, Any]:
    Path("a.c").write_text(text)
    Path("board").write_text(BOARD)
    return check(Path("a.c"), "--problem", 13460, "--input", "board", *options)


def limits() -> None:
    for text, option, limit, field, scale in ((SPIN, "--time-limit", 0.2, "cpu_seconds", 1),
                                              (HOG, "--memory-limit", 256, "peak_memory_kb", 1024)):
        stops = [run_once(text, option, limit)["replayed"][0][field] / scale for _ in range(20)]
        print(f"{option} {limit}: stopped at {min(stops):.4g}-{max(stops):.4g}")


def load() -> None:
    spinners = [subprocess.Popen(["timeout", "300", "sh", "-c", "while :; do :; done"])
                for _ in range(2 * len(os.sched_getaffinity(0)))]
    try:
        verdicts = [run_once(HALF, "--time-limit", 0.2)["verdict"] for _ in range(50)]
    finally:
        for spinner in spinners:
            spinner.terminate()
            spinner.wait()
    print(f"half the limit, two spinners a core: AC {verdicts.count('AC')} of {len(verdicts)}")


def family(pid: int) -> list[int]:
    children = [int(child) for file in Path(f"/proc/{pid}/task").glob("*/children")
                for child in file.read_text().split()]
    return [pid] + children


def usage(pids: list[int]) -> tuple[int, float]:
    """Open descriptors and resident megabytes."""
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    descriptors = sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in pids)
    return descriptors, round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, 1)


def leaks() -> None:
    scratch = Path("scratch").resolve()
    scratch.mkdir()
    command = [GRADER, "check", SUBMISSIONS / "13460/accepted/bfs.cpp", "--cases", "100000"]
    samples, seen = [], set()
    with subprocess.Popen(list(map(str, command)), env={**os.environ, "TMPDIR": str(scratch)},
                          stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            time.sleep(0.5)
            try:
                pids = family(process.pid)
                samples.append(usage(pids))
                seen.update(pids)
            except OSError:
                continue  # A process ended while it was being looked at.
    print("100,000 runs; descriptors and MB of the grader and its supervisors at 20%, 50%, 90%:",
          *(samples[int(len(samples) * share)] for share in (0.2, 0.5, 0.9)))
    print(f"exit status {process.returncode}; left behind: {len(list(scratch.iterdir()))} files,",
          f"{sum(Path(f'/proc/{pid}').exists() for pid in seen)} processes")


def agreement() -> None:
    programs = [file for file in sorted(SUBMISSIONS.glob("*/*/*"))
                if file.suffix in (".c", ".cpp", ".py", ".java", ".js", ".rs")]
    Path("config.yaml").write_text("search: {minimise_runs: 0, cases_after_failure: 0}")
    differing = []
    for program in programs:
        warm = check(program, "--cases", 207)
        fresh = check(program, "--cases", 207, "--fresh")
        if any(warm[field] != fresh[field] for field in ("verdict", "samples", "suite")):
            differing.append(program.name)
    print(f"warm agrees with fresh: {len(programs) - len(differing)} of {len(programs)}",
          *differing)


def main() -> None:
    measures = {measure.__name__: measure for measure in (limits, load, leaks, agreement)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"some of: {', '.join(measures)}")
    chosen = parser.parse_args().measures or measures
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in chosen:
            measures[name]()


if __name__ == "__main__":
    main()
