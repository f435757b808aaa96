"""Measures whether the grader's own memory stays flat during a long stress run.

Usage: python3 tests/benchmarks/stress_memory.py [--seconds 600]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")) / "bin" / "grader"
PROGRAM = ROOT / "submissions/13460/accepted/bfs.cpp"
PARTS = 10
# The search's tables fill up to their caps early on, so growth is measured after that.
WARM_UP_PARTS = 3
MOST_GROWTH = 1.1


def resident_mb(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def measure(seconds: int) -> tuple[list[float], int]:
    """Returns the resident size at each second of the run, and the number of cases."""
    command = [str(GRADER), "stress", str(PROGRAM), "--budget", str(seconds), "--jobs", "1",
               "--seed", "1", "--format", "json"]
    samples = []
    with tempfile.TemporaryDirectory() as state, tempfile.TemporaryFile() as report:
        with subprocess.Popen(command, stdout=report,
                              env={**os.environ, "GRADER_STATE_DIR": state}) as process:
            while process.poll() is None:
                samples.append(resident_mb(process.pid))
                time.sleep(1)
        if process.returncode != 0:
            sys.exit(f"grader stress exited with {process.returncode}")
        report.seek(0)
        return samples, json.load(report)["cases_run"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    samples, cases = measure(max(parser.parse_args().seconds, PARTS))
    medians = [statistics.median(samples[len(samples) * i // PARTS:len(samples) * (i + 1) // PARTS])
               for i in range(PARTS)]
    growth = medians[-1] / medians[WARM_UP_PARTS]
    print(f"{cases:,} cases in {len(samples)} s; peak {max(samples):.1f} MB")
    print("Median MB in each tenth:", " ".join(f"{size:.1f}" for size in medians))
    print(f"Last tenth against tenth {WARM_UP_PARTS + 1}: {growth:.2f}x (at most {MOST_GROWTH}x)")
    return 0 if growth <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
