"""Times `grader grade` on a made-up class, against a shell loop and against a larger class.

    python3 tests/benchmarks/grade_class.py [--students 50] [--loop] [--larger 500]

The cache is cold and the search is off. Of each 50 programs, 25 are C++, 18 Python and 7 Java;
17 are wrong, two hang and two do not compile. They come from submissions/13460, each with its own
identifiers and its own extra function, so that no two share a source or a binary.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADER = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build")) / "bin" / "grader"
SPECIMENS = ROOT / "submissions" / "13460"
ALL_OR_NOTHING = {"samples", "limit", "saved"}
MIX = {
    ".cpp": ["right"] * 14 + ["wrong"] * 9 + ["hanging", "broken"],
    ".py": ["right"] * 10 + ["wrong"] * 6 + ["hanging", "broken"],
    ".java": ["right"] * 5 + ["wrong"] * 2,
}


@dataclass
class Cost:
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.1f} s, {self.cpu:.1f} s of CPU"


def specimen(extension: str, kind: str, number: int) -> str:
    if kind == "hanging":
        return {".cpp": "int main() { for (volatile int i = 0;; i = 1 - i) {} }\n",
                ".py": "while True:\n    pass\n"}[extension]
    wrong = sorted(SPECIMENS.glob(f"wrong_answer/*{extension}"))
    pool = wrong if kind == "wrong" and wrong else sorted(SPECIMENS.glob(f"accepted/*{extension}"))
    text = pool[number % len(pool)].read_text()
    if kind == "wrong" and not wrong:
        text = re.sub(r"([<>=]=? )10\b", r"\g<1>11", text)
    return text + ("(\n" if kind == "broken" else "")


def varied(text: str, extension: str, number: int) -> str:
    text = re.sub(r"\b(board|visited|roll|dy|dx)\b(?!['\"])", rf"\g<1>{number}", text)
    extra = f"int mix{number}(int x) {{ return x * {number + 2} + 1; }}"
    return text + {".cpp": f"{extra}\n",
                   ".java": f"class Extra{number} {{ {extra} }}\n",
                   ".py": f"\n\ndef mix{number}(x):\n    return x * {number + 2} + 1\n"}[extension]


def make_class(folder: Path, students: int) -> list[Path]:
    kinds = [(extension, kind) for extension, mix in MIX.items() for kind in mix]
    files = []
    for number in range(students):
        # A stride that is coprime to 50 spreads the languages through the class.
        extension, kind = kinds[number * 21 % len(kinds)]
        file = folder / f"student{number:04}" / f"Main{extension}"
        file.parent.mkdir(parents=True)
        file.write_text(varied(specimen(extension, kind, number), extension, number))
        files.append(file)
    return files


def cpu_used() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def peak_mb(pid: int) -> float:
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def grade(folder: Path, students: int) -> Cost:
    make_class(folder / "class", students)
    started, cpu, peak = time.monotonic(), cpu_used(), 0.0
    process = subprocess.Popen(
        [GRADER, "grade", "class", "--problem", "13460", "--search-cases", "0", "--out", "out"],
        cwd=folder, stdout=subprocess.DEVNULL,
        # The loop uses the system's Python, so the grader must find that one too.
        env={**os.environ, "GRADER_CACHE_DIR": str(folder / "cache"),
             "PATH": "/usr/bin:" + os.environ["PATH"]})
    while process.poll() is None:
        peak = max(peak, peak_mb(process.pid))
        time.sleep(0.02)
    if process.returncode != 0:
        raise SystemExit(f"grade exited with {process.returncode}")
    cost = Cost(time.monotonic() - started, cpu_used() - cpu)
    print(f"grade, {students} students: {cost}; the grader itself peaked at {peak:.0f} MB",
          flush=True)
    return cost


def export_suite(folder: Path) -> Path:
    suite = folder / "suite"
    suite.mkdir()
    lines = []
    cases = json.loads((folder / "out/suite/13460.json").read_text())["cases"]
    for number, case in enumerate(cases):
        (suite / f"{number}.in").write_text(case["input"])
        answer = subprocess.check_output([GRADER, "solve", "--problem", "13460"],
                                         input=case["input"], text=True).strip()
        rule = "all-or-nothing" if case["group"] in ALL_OR_NOTHING else "proportional"
        lines.append(f"{number}.in {case['group']} {rule} {answer}\n")
    (suite / "index").write_text("".join(lines))
    return suite


def shell_loop(folder: Path) -> Cost:
    """Runs the loop on the class that was graded in `folder`, and compares the outcomes."""
    suite = export_suite(folder)
    sources = "\n".join(str(file) for file in sorted(folder.glob("class/*/*")))
    started, cpu = time.monotonic(), cpu_used()
    printed = subprocess.check_output(
        ["xargs", "-d", "\n", "-n", "1", "-P", str(len(os.sched_getaffinity(0))),
         Path(__file__).with_name("grade_loop.sh"), suite], input=sources, text=True)
    cost = Cost(time.monotonic() - started, cpu_used() - cpu)
    passed = {Path(file).parent.name: int(count)
              for file, count in (line.rsplit(" ", 1) for line in printed.splitlines())}
    students = json.loads((folder / "out/results.json").read_text())["students"]
    same = sum(passed[each["name"]] == sum(group["passed"] for group in each["groups"])
               for each in students)
    print(f"shell loop: {cost}; it passed as many cases as grade for {same} of {len(students)}")
    return cost


def print_ratio(label: str, top: Cost, bottom: Cost) -> None:
    print(f"{label}: {top.wall / bottom.wall:.2f}x in time, {top.cpu / bottom.cpu:.2f}x in CPU",
          flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=50)
    parser.add_argument("--loop", action="store_true", help="also time the shell loop")
    parser.add_argument("--larger", type=int, metavar="N", help="also grade a class of N")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        base = grade(Path(scratch, "base"), options.students)
        if options.loop:
            print_ratio("loop / grade", shell_loop(Path(scratch, "base")), base)
        if options.larger:
            larger = grade(Path(scratch, "larger"), options.larger)
            print_ratio(f"{options.larger} / {options.students}", larger, base)


if __name__ == "__main__":
    main()
