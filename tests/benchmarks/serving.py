"""Measures `grader serve`, on loopback.

    python3 tests/benchmarks/serving.py page     the page's first counterexample, against check's
    python3 tests/benchmarks/serving.py class    60 students within a minute, against each alone
    python3 tests/benchmarks/serving.py memory   the server's memory over 2,000 jobs
    python3 tests/benchmarks/serving.py review   opening pages and saving decisions, 500 students
"""

import importlib
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/e2e"))
harness, served = importlib.import_module("harness"), importlib.import_module("server")
LAMPS = ROOT / "examples/from-statement"
SUBARRAY = ROOT / "examples/max-subarray"
LANGUAGES = {".py": "python", ".cpp": "cpp"}
COMMENTS = {"python": "#", "cpp": "//"}
CLICK_AND_TIME = """const done = arguments[0], start = performance.now();
new MutationObserver(() => document.querySelector('.failure') &&
    requestAnimationFrame(() => done((performance.now() - start) / 1000)))
    .observe(document.body, {childList: true, subtree: true});
document.querySelector('#run').click();"""


def command_line_seconds(*arguments: object) -> float:
    start = time.monotonic()
    with subprocess.Popen([harness.GRADER, "check", *map(str, arguments)], text=True,
                          env=harness.environment(), stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr or [] if re.match(r"Found \S+ at ", line))
        seconds = time.monotonic() - start
        process.terminate()
    return seconds


def page() -> None:
    browser = importlib.import_module("browser")
    marbles = ROOT / "submissions/13459/wrong_answer/fails_at_29_percent.py"
    tasks: list[tuple[Path, str, list[object]]] = [
        (LAMPS / "sol.py", "statement", ["--reference", LAMPS / "right.py"]),
        (SUBARRAY / "submissions/wrong_answer/overflow.cpp", "Maximum", []), (marbles, "13459", [])]
    with served.Server("--problem", SUBARRAY) as server, browser.chromium() as driver:
        for program, choice, options in tasks:
            tab = browser.Tab(driver, server.link)
            tab.click("#pick option", choice)
            if options:
                tab.paste("#statement", {"text/plain": (LAMPS / "statement.md").read_text()})
                tab.code("accepted", (LAMPS / "right.py").read_text())
                tab.find(".rule")
            tab.code("program", program.read_text())
            pairs = []
            for _ in range(6):
                pairs.append((command_line_seconds(program, *options),
                              driver.execute_async_script(CLICK_AND_TIME)))
                tab.reload()
                time.sleep(0.7)
            command, shown = (statistics.median(each) for each in zip(*pairs[1:]))
            print(f"{program.name}: command line {command:.2f} s, page {shown:.2f} s")


def verdict(server: Any, program: tuple[str, str], student: int) -> str:
    language, text = program
    heard = server.run(f"{text}\n{COMMENTS[language]} {student}\n", language,
                       browser=str(student), problem=0)
    return str(served.last_report(heard)["verdict"]) if heard[-1].get("error") == "" else "none"


def megabytes(server: Any, field: str) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split(field + ":")[1].split()[0]) / 1024


def whole_class() -> None:
    programs = [(LANGUAGES[file.suffix], file.read_text())
                for file in [*SUBARRAY.glob("submissions/*/*"), SUBARRAY / "reference.py"]]
    programs += [("python", "print(int(input()) // 0)"), ("cpp", "int main() { return x; }")]
    loops = [("python", "while True: pass"),
             ("cpp", "int main() { for (volatile int i;;) i = 0; }")]
    chance = random.Random(1)
    handed = [loops[i % 2] for i in range(5)] + chance.choices(programs, k=55)
    delays = [chance.uniform(0, 60) for _ in handed]
    with served.Server("--practice", SUBARRAY) as server, ThreadPoolExecutor(60) as pool:
        alone = {program: verdict(server, program, 100 + i)
                 for i, program in enumerate(programs + loops)}

        def student(i: int) -> tuple[bool, float]:
            time.sleep(delays[i])
            start = time.monotonic()
            return verdict(server, handed[i], i) == alone[handed[i]], time.monotonic() - start

        same, waits = zip(*pool.map(student, range(60)))
        print("alone:", *alone.values())
        print(f"{sum(same)} of 60 get that verdict; wait: median {statistics.median(waits):.1f} s, "
              f"longest {max(waits):.1f} s; server's peak {megabytes(server, 'VmHWM'):.1f} MB")


def memory() -> None:
    with served.Server("--practice", SUBARRAY, "--reveal", "verdict", "--cases", 1) as server, \
            ThreadPoolExecutor(20) as pool:
        def job(i: int) -> str:
            heard = server.run("int main() {}", "c", browser=str(i), problem=0)
            return str(served.last_report(heard)["verdict"])

        for first in range(0, 2000, 250):
            verdicts = set(pool.map(job, range(first, first + 250)))
            print(first + 250, "jobs:", *verdicts, f"{megabytes(server, 'VmRSS'):.1f} MB",
                  flush=True)


def seconds_until(driver: Any, selector: str, start: str) -> float:
    """`start` is a script that gives the page's clock at the start."""
    return float(driver.execute_async_script(f"""const [selector, done] = arguments;
        const start = ({start});
        const look = () => document.querySelector(selector) ?
            done((performance.now() - start) / 1000) : requestAnimationFrame(look);
        look();""", selector))


def review() -> None:
    files = sorted((ROOT / "submissions/13459").glob("wrong_answer/*.py"))[:8]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "week.yaml").write_text("problems: [13459]\nmanual: {style: 20}\n")
        for i in range(500):
            (folder / f"class/student{i}").mkdir(parents=True)
            (folder / f"class/student{i}/a.py").write_bytes(files[i % len(files)].read_bytes())
        harness.grader("grade", "class", "--assignment", "week.yaml", "--out", "out", cwd=folder,
                       status=4)
        browser = importlib.import_module("browser")
        with served.Server("--results", "out", cwd=folder) as server, browser.chromium() as driver:
            times: dict[str, list[float]] = {"the class": [], "a student": [], "a decision": []}
            for i in range(7):
                driver.get("about:blank")
                driver.get(server.link)
                times["the class"].append(seconds_until(driver, "#class", "0"))
                times["a student"].append(seconds_until(
                    driver, "#total", f"location.hash = '#student/student{i}', performance.now()"))
                times["a decision"].append(seconds_until(
                    driver, ".manual-part input[value='9']",
                    "Object.assign(document.querySelector('.manual-part input'), {value: 9})"
                    ".onchange(), performance.now()"))
            for name, seconds in times.items():
                print(f"{name}: median {statistics.median(seconds):.2f} s,",
                      f"most {max(seconds):.2f} s")


if __name__ == "__main__":
    {"page": page, "class": whole_class, "memory": memory, "review": review}[sys.argv[1]]()
