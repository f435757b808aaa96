"""A mishap may cost a run, but never a mark: the next plain `grade` gives the clean scores.

Each test's id seeds the details of its faults. FAULT_SEEDS=20 tries more of them.
"""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from classroom import scores
from harness import GRADER, descendants, environment
from problem_files import CAPPED_SUM, write

SEEDS = range(int(os.environ.get("FAULT_SEEDS", 1)))

C_SUM = """#include <stdio.h>
int main() {
  int n, x, sum = 0;
  for (scanf("%d", &n); n--; sum += x) scanf("%d", &x);
  printf("%d\\n", sum);
}
"""
# Right, but it needs 40 MB and 0.02 s, and writes 1.5 MB.
GREEDY_SUM = """#include <ctime>
#include <iostream>
volatile char table[40 << 20];
int main() {
  for (int i = 0; i < 40 << 20; i += 4096) table[i] = 1;
  while (clock() < CLOCKS_PER_SEC / 50) {}
  int n, x, sum = 0;
  for (std::cin >> n; n--; sum += x) std::cin >> x;
  std::cout << sum << std::string(1500000, ' ') << "\\n";
}
// """ + "A long comment. " * 100
PROBLEM = "format: 1\ntitle: Sum\n"
CONFIG = "grading: {minimise_runs: 0}\n"
FILES = {
    "config.yaml": CONFIG, "sum/problem.yaml": PROBLEM, "sum/reference.c": C_SUM,
    "sum/tests/1.in": "3\n1 2 3\n", "sum/tests/1.out": "6\n",
    "sum/tests/2.in": "2\n8 9\n", "sum/tests/2.out": "17\n",
    "class/ann.c": C_SUM + "/* Ann */\n", "class/bo.cpp": GREEDY_SUM,
    "class/cy.py": CAPPED_SUM, "class/di.c": "int main( {\n"}
CLEAN = {"ann": 100, "bo": 100, "cy": 50, "di": 0}


def start(school, *options, prefix=()):
    (school / "tmp").mkdir(exist_ok=True)
    (school / "out/results.json").unlink(missing_ok=True)
    return subprocess.Popen(
        [*prefix, GRADER, "grade", "class", "--problem", "sum", "--out", "out", "--jobs", "2",
         "--search-cases", "0", *options],
        cwd=school, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
        env=environment(GRADER_CACHE_DIR=str(school / "cache"), TMPDIR=str(school / "tmp")))


def finish(grading):
    """Returns what it printed, without the line breaks."""
    return " ".join(grading.communicate(timeout=600)[0].split())


def assert_plain_run_is_clean(school):
    grading = start(school)
    said = finish(grading)
    assert grading.returncode == 0 and scores(school / "out") == CLEAN, said


def assert_nobody_is_wronged(school, grading, *causes):
    """Under a fault, a score is right or missing, and a missing one has its cause."""
    said = finish(grading)
    given = scores(school / "out") if (school / "out/results.json").exists() else {}
    assert all(score in (CLEAN[name], None) for name, score in given.items()), said
    if given != CLEAN or grading.returncode != 0:
        assert grading.returncode == 3 and any(cause in said for cause in causes), said


def forget(school, *folders):
    for folder in folders:
        shutil.rmtree(school / folder, ignore_errors=True)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    school = write(tmp_path_factory.mktemp("graded"), FILES)
    assert_plain_run_is_clean(school)
    return school


@pytest.fixture
def school(graded, tmp_path):
    """A class that has been graded once, with its own cache."""
    return shutil.copytree(graded, tmp_path / "school")


@pytest.fixture(params=SEEDS)
def rng(request):
    return random.Random(request.node.name)


def kill_below(grading, name, most, how):
    killed = set()
    while len(killed) < most and grading.poll() is None:
        for pid in descendants(grading.pid):
            with contextlib.suppress(OSError):
                if Path(f"/proc/{pid}/comm").read_text() == name + "\n":
                    os.kill(pid, how)
                    killed.add(pid)
        time.sleep(0.002)
    return killed


@pytest.mark.parametrize("victim, most", [("cc1plus", 1), ("cc1plus", 99), ("g++", 99), ("ld", 99)])
def test_a_killed_compiler(school, rng, victim, most):
    how = rng.choice([signal.SIGKILL, signal.SIGTERM])
    for _ in range(5):  # On a busy machine the victim can come and go unseen.
        forget(school, "cache", "out/records")
        grading = start(school)
        killed = kill_below(grading, victim, most, how)
        assert_nobody_is_wronged(school, grading, "killed", "Killed", "Terminated")
        if killed:
            break
    assert killed
    assert most > 1 or grading.returncode == 0
    assert_plain_run_is_clean(school)


def test_a_compiler_that_runs_out_of_time(school):
    forget(school, "cache", "out/records")
    write(school, {"config.yaml": CONFIG + "limits: {compile_time: 0.02}"})
    grading = start(school)
    assert_nobody_is_wronged(school, grading, "limits.compile_time")
    assert grading.returncode == 3
    write(school, {"config.yaml": CONFIG})
    assert_plain_run_is_clean(school)


def on_a_small_disk(folder, kilobytes):
    """A command prefix. What the command leaves on that disk is copied to FOLDER.left."""
    script = (f"mount -t tmpfs -o size={kilobytes}k none {folder} || exit 99; "
              f'"$@"; status=$?; cp -a {folder} {folder}.left; exit $status')
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]


@pytest.mark.parametrize("folder, most_kb", [("tmp", 4), ("tmp", 64), ("cache", 64),
                                             ("cache", 2500), ("out", 24)])
def test_a_full_disk(school, rng, folder, most_kb):
    if subprocess.run([*on_a_small_disk("sum", 4), "true"], cwd=school).returncode != 0:
        pytest.skip("this user may not mount a small disk in a private namespace")
    forget(school, "cache", "out")
    (school / folder).mkdir(exist_ok=True)
    grading = start(school, prefix=on_a_small_disk(folder, rng.randint(most_kb // 2, most_kb)))
    assert_nobody_is_wronged(school, grading, "No space left on device")
    # The compiler's temporary files may fit; the programs and the reports do not.
    assert grading.returncode == 3 or (folder, most_kb) == ("tmp", 64)
    forget(school, folder)
    (school / f"{folder}.left").rename(school / folder)
    assert_plain_run_is_clean(school)


def cut_short(content, rng):
    return content[:rng.randrange(len(content))]


def zero_the_end(content, rng):
    return cut_short(content, rng).ljust(len(content), b"\0")


def flip_a_bit(content, rng):
    changed = bytearray(content)
    changed[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
    return changed


def change_the_meaning(content, rng):
    """Leaves a file that still parses or runs."""
    return content.replace(b'"AC"', b'"WA"').replace(b"%d\n\0", b"%o\n\0")


def remove(content, rng):
    return None


@pytest.mark.parametrize("damage",
                         [cut_short, zero_the_end, flip_a_bit, change_the_meaning, remove])
@pytest.mark.parametrize("folder", ["cache", "out/records"])
def test_damaged_files(school, rng, folder, damage):
    files = sorted(file for file in (school / folder).rglob("*") if file.is_file())
    changes = {file: new for file in files
               if (old := file.read_bytes()) and (new := damage(old, rng)) != old}
    assert changes
    for file in rng.sample(list(changes), (len(changes) + 1) // 2):
        if changes[file] is None:
            file.unlink()
        else:
            file.write_bytes(changes[file])
    if folder == "cache":
        forget(school, "out/records")
    assert_plain_run_is_clean(school)


LIMITS = {
    "--time-limit": (["--time-limit", "0.005"], {}),
    "--memory-limit": (["--memory-limit", "20"], {}),
    "problem's memory": ([], {"sum/problem.yaml": PROBLEM + "limits: {memory: 20}"}),
    **{limit: ([], {"config.yaml": CONFIG + "limits: {%s}" % limit})
       for limit in ("memory: 20", "output: 1", "source_kb: 1", "compile_memory: 60")}}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_changed_limit(school, limit):
    options, files = LIMITS[limit]
    forget(school, "out/records")
    write(school, files)
    said = finish(start(school, *options))
    assert scores(school / "out")["bo"] == 0, said
    write(school, FILES)
    if options:
        finish(start(school, "--forget-options"))
    assert_plain_run_is_clean(school)
