#!/usr/bin/env python3
"""Measures the cost of a case against a shell loop of generator, reference, solution and diff.

Both sides get the same program, interpreter and boards, pinned to the same core. `cat` stands in
for the loop's generator. The grader's times are those of whole commands, with a warm cache.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")) / "bin" / "grader"
SPECIMENS = ROOT / "submissions"
ACCEPTED = SPECIMENS / "13460" / "accepted"
LONGEST_RISE = HERE / "programs" / "longest_rise"
WRONG = SPECIMENS / "13459" / "wrong_answer" / "fails_at_29_percent.py"
CORES = sorted(os.sched_getaffinity(0))
CASES = 5000
LOOP = """
reference=$1 solution=$2; shift 2
for board; do
  cat "$board" > in; $reference < in > expected; $solution < in > actual
  diff -w expected actual > /dev/null || exit 1
done
"""

Command = Sequence[object]
Ratio = tuple[Callable[[], float], Callable[[], float]]


def pinned(command: Command, cores: int) -> list[str]:
    return ["taskset", "-c", ",".join(map(str, CORES[-cores:])), *map(str, command)]


def seconds(command: Command, cores: int = 1) -> float:
    start = time.perf_counter()
    subprocess.run(pinned(command, cores), check=True, stdout=subprocess.DEVNULL,
                   stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def grader_case(program: Path, cases: int = CASES, jobs: int = 1) -> float:
    return seconds([GRADER, "check", program, "--cases", cases, "--jobs", jobs], jobs) / cases


def loop_case(solution: str, boards: list[Path], count: int, reference: str = "./bfs") -> float:
    chosen = boards[::len(boards) // count]
    return seconds(["bash", "-c", LOOP, "loop", reference, solution, *chosen]) / len(chosen)


def described_case(program: str, guided: bool) -> float:
    """In a check of the default length, on a problem that is steered by tracing the programs."""
    Path("guided.yaml").write_text(f"search: {{guided: {str(guided).lower()}}}")
    start = time.perf_counter()
    report = subprocess.check_output(pinned(
        [GRADER, "check", LONGEST_RISE / program, "--reference", LONGEST_RISE / "quadratic.cpp",
         "--input-format", LONGEST_RISE / "input.yaml", "--jobs", 1, "--config", "guided.yaml",
         "--format", "json"], 1))
    return (time.perf_counter() - start) / int(json.loads(report)["cases_run"])


def whole_check_seconds(binary: Path) -> float:
    takes_no_fix = b"--no-fix" in subprocess.check_output([binary, "check", "--help"])
    start = time.perf_counter()
    done = subprocess.run([binary, "check", WRONG, *["--no-fix"] * takes_no_fix],
                          capture_output=True)
    assert done.returncode == 1, done.stderr
    return time.perf_counter() - start


def first_board_seconds() -> float:
    """Until the wall of a board appears on stderr or stdout."""
    start = time.perf_counter()
    with subprocess.Popen(pinned([GRADER, "check", WRONG, "--jobs", 1], 1), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        next(line for line in process.stdout or () if "###" in line)
        elapsed = time.perf_counter() - start
        process.terminate()
    return elapsed


def prepare(baseline: Path | None) -> dict[str, Ratio]:
    """Fills the working folder and the cache, and returns each ratio's two measurements."""
    doctor = json.loads(subprocess.check_output([GRADER, "doctor", "--format", "json"]))
    tools = {language["name"]: Path(language["tool"]) for language in doctor["languages"]}
    cpp, python, java = (ACCEPTED / name for name in ("bfs.cpp", "bfs.py", "Main.java"))
    script = SPECIMENS / "13459/accepted/frontier_sets.js"
    rust = SPECIMENS / "15653/accepted/slide_table.rs"
    for name, source in {"bfs": cpp, "13459": script.with_name("until_level_stops_growing.cpp"),
                         "15653": rust.with_name("relax_until_stable.cpp")}.items():
        seconds([tools["cpp"], "-O2", "-static", "-std=gnu++17", source, "-o", name])
    seconds([tools["rust"], "--edition", 2021, "-O", rust, "-o", "rust"])
    seconds([tools["c"], "-O2", HERE / "bare_spawn.c", "-o", "bare_spawn"])
    seconds([tools["java"], "-d", ".", java])
    seconds([GRADER, "gen", "--problem", 13460, "--cases", CASES, "--out", "boards"])
    first_board_seconds()
    boards = sorted(Path("boards").rglob("*.in"))

    def python_loop() -> float:
        return loop_case(f"{tools['python']} {python}", boards, 25)

    def feedback(program: str) -> Ratio:
        return lambda: described_case(program, False), lambda: described_case(program, True)

    ratios: dict[str, Ratio] = {
        "cpp": (lambda: loop_case("./bfs", boards, 200), lambda: grader_case(cpp)),
        "python": (python_loop, lambda: grader_case(python, CASES // 2)),
        "java": (lambda: loop_case(f"{tools['java'].with_name('java')} -XX:+UseSerialGC Main",
                                   boards, 15), lambda: grader_case(java)),
        "javascript": (lambda: loop_case(f"{tools['javascript']} {script}", boards, 25, "./13459"),
                       lambda: grader_case(script, CASES // 2)),
        "rust": (lambda: loop_case("./rust", boards, 200, "./15653"), lambda: grader_case(rust)),
        "feedback-cpp": feedback("tails.cpp"),
        "feedback-python": feedback("tails.py"),
        "feedback-java": feedback("Main.java"),
        "spawn": (lambda: grader_case(cpp),
                  lambda: seconds(["./bare_spawn", "./bfs", *boards]) / len(boards)),
        "workers": (lambda: grader_case(cpp), lambda: grader_case(cpp, jobs=2)),
        "first-board": (first_board_seconds, python_loop),
        "tenfold": (lambda: grader_case(cpp, 20_000) * 20_000,
                    lambda: grader_case(cpp, 2000) * 2000),
    }
    if baseline:
        ratios["whole-check"] = (partial(whole_check_seconds, GRADER),
                                 partial(whole_check_seconds, baseline))
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help="only these rows")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--baseline", type=lambda text: Path(text).resolve(),
                        help="an earlier grader, for the row whole-check")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # With this set, Node reads certificates at each start, which would slow only the loop.
        os.environ.pop("NODE_EXTRA_CA_CERTS", None)
        measures = prepare(options.baseline)
        for name in options.measures or measures:
            top, bottom = measures[name]
            for fill_the_cache in top, bottom:
                fill_the_cache()
            rounds = sorted(((top(), bottom()) for _ in range(options.rounds)),
                            key=lambda pair: pair[0] / pair[1])
            ratios = [over / under for over, under in rounds]
            over, under = rounds[len(rounds) // 2]
            print(f"{name:<16} {statistics.median(ratios):6.2f}  ({ratios[0]:.2f}-{ratios[-1]:.2f})"
                  f"  {over * 1000:.3f} ms / {under * 1000:.3f} ms", flush=True)


if __name__ == "__main__":
    main()
