"""Interactive and multi-pass problems."""

import json
import shutil

import pytest

from harness import grader, report
from problem_files import EXAMPLES, smallest, write

GUESS = EXAMPLES / "guess-number"
RIGHT = GUESS / "submissions/accepted/halving.c"
KEEPS = GUESS / "submissions/wrong_answer/keeps_the_guess.c"
# It says the secret, and wants it doubled.
DOUBLER = """import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
sys.exit(42 if sys.stdin.readline() == f"{2 * n}\\n" else 43)
"""
DOUBLE = "print(2 * int(input()), flush=True)\n"


def talk(folder, program, *options, interactor=DOUBLER, name="sol.py", status=None):
    write(folder, {name: program, "talk.py": interactor, "cases/1.in": "21\n"})
    done = grader("check", name, "--interactor", "talk.py", "--tests", "cases", "--format", "json",
                  *options, cwd=folder, status=status)
    return json.loads(done.stdout) if done.returncode < 2 else done.stderr


def test_a_report_shows_the_minimal_secret_and_the_conversation(tmp_path):
    said = grader("check", KEEPS, "--cases", 30, "--out", tmp_path, status=1).stdout
    assert "\n2 2\n" in said and "Ten guesses were not enough" in said and "Expected" not in said
    assert "printed nothing" not in said
    assert "Exchange   judge:   2\n           program: 1\n           judge:   higher\n" in said
    assert "judge:   higher" in (tmp_path / "index.html").read_text()
    [found] = json.loads((tmp_path / "report.json").read_text())["counterexamples"]
    assert found["conversation"] == "<2\n" + ">1\n<higher\n" * 10


def test_every_command_works(tmp_path):
    write(tmp_path, {"big.in": "1000 1000\n", "class/ann.c": RIGHT.read_text(),
                     "class/bob.c": KEEPS.read_text(), "config.yaml": "grading: {search_cases: 5}"})
    options = {"cwd": tmp_path, "env": {"GRADER_STATE_DIR": str(tmp_path)}}
    assert smallest(report("shrink", KEEPS, "big.in", status=1, **options)) == "2 2\n"
    assert smallest(report("stress", KEEPS, "--cases", 30, status=1, **options)) == "2 2\n"
    grader("regress", GUESS, "--cases", 50, status=0, **options)
    grader("grade", "class", "--problem", GUESS, "--out", "marks", status=0, **options)
    ann, bob = json.loads((tmp_path / "marks/results.json").read_text())["students"]
    assert ann["score"] == 100 > bob["score"] > 0
    assert "program: 500" in grader("check", RIGHT, "--input", "big.in", status=0, **options).stdout
    assert "no answer" in grader("solve", "big.in", "--problem", GUESS, status=2, **options).stderr


def test_a_fix_is_found_through_the_interactor(tmp_path):
    write(tmp_path, {"config.yaml": "fix: {edits: 200, survival_cases: 60}\n"})
    found = report("check", KEEPS, "--cases", 40, cwd=tmp_path, fix=True, status=1)
    # Rounding the guess up does as well as stepping past it.
    assert found["fixes"][0]["lines"] in ([8], [12])


@pytest.mark.parametrize("program, verdict", [
    (DOUBLE, "AC"),
    (DOUBLE + "print('bye\\n' * 10 ** 6)\n", "AC"),
    ("", "CE"),
    ("pass\n", "WA"),
    ("1 / 0\n", "RE"),
    ("while True:\n    pass\n", "TLE"),
    ("import time\ntime.sleep(99)\n", "TLE"),
    (DOUBLE + "1 / 0\n", "RE"),
    (DOUBLE + "while True:\n    pass\n", "TLE"),
    ("print(0, flush=True)\nimport os\nos.abort()\n", "WA"),
    ("print(0, flush=True)\nwhile True:\n    pass\n", "WA"),
])
def test_the_verdict_goes_to_whoever_failed_first(tmp_path, program, verdict):
    assert talk(tmp_path, program, "--time-limit", 0.5)["verdict"] == verdict


def test_a_deadlock_ends_without_waiting_for_a_limit(tmp_path):
    # Any limit would outlast the test's own.
    program = "import sys\nsys.stdout.write(input())\nsys.stdin.readline()\n"
    [found] = talk(tmp_path, program, "--time-limit", 3000)["counterexamples"]
    assert (found["verdict"], found["kind"], found["conversation"]) == ("TLE", "deadlock", "<21\n")
    assert "flushed" in found["reason"]["en"]


def test_either_side_can_close_its_output_and_read_on(tmp_path):
    closes = DOUBLER.replace("sys.exit", "import os; os.close(1)\nsys.exit")
    reads_all = "import sys\nprint(2 * int(sys.stdin.read()) + %d)\n"
    talk(tmp_path, reads_all % 0, interactor=closes, status=0)
    [found] = talk(tmp_path, reads_all % 1, interactor=closes)["counterexamples"]
    assert (found["verdict"], found["conversation"]) == ("WA", "<21\n>43\n")
    talk(tmp_path, DOUBLE + "import os, sys\nos.close(1)\nsys.stdin.read()\n",
         interactor=DOUBLER.replace("readline", "read"), status=0)


def test_the_interactors_time_is_not_the_programs_and_a_pause_is_no_deadlock(tmp_path):
    slow = "import time\ntime.sleep(1.6)\nwhile time.process_time() < 0.7:\n    pass\n" + DOUBLER
    talk(tmp_path, "import time\nn = int(input())\ntime.sleep(0.4)\nprint(2 * n)\n",
         "--time-limit", 0.5, interactor=slow, status=0)


def test_a_broken_interactor_is_never_the_programs_fault(tmp_path):
    assert "the interactor talk.py exited with status 1" in talk(
        tmp_path, DOUBLE, interactor="1 / 0\n", status=3)


def test_the_secret_is_out_of_the_programs_reach(tmp_path):
    # Even when it is told where to look.
    tells = ("import os, sys\nprint(os.path.abspath(sys.argv[1]), os.getpid(), flush=True)\n"
             "sys.exit(42 if input() == '[]' else 43)\n")
    spy = f"""import os
path, pid = input().split()
found = [name for name in os.listdir() if name.endswith(".in")]
for place in (path, f"/proc/{{pid}}/cwd/case.in", f"/proc/{{pid}}/mem", "{tmp_path}/cases/1.in",
              "input.txt", *(f"/proc/self/fd/{{number}}" for number in range(3, 40))):
    try:
        open(place).close()
        found.append(place)
    except OSError:
        pass
print(found)
"""
    talk(tmp_path, spy, interactor=tells, status=0)


def test_a_testlib_interactor_and_its_checker(tmp_path):
    passes_on = ("import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n"
                 "reply = input()\nopen(sys.argv[2], 'w').write(reply)\n"
                 "sys.exit(0 if reply.isdigit() else 1)\n")
    write(tmp_path, {"right.py": DOUBLE, "same.py": "import sys\nsys.exit(int("
                     "open(sys.argv[2]).read() != open(sys.argv[3]).read()))\n"})
    checked = ("--checker", "same.py", "--reference", "right.py")
    for program, options, status in (("print(7)", (), 0), ("print('x')", (), 1),
                                     ("print(7)", checked, 1), (DOUBLE, checked, 0)):
        talk(tmp_path, program, "--testlib", *options, interactor=passes_on, status=status)


def test_a_kattis_package(tmp_path):
    write(tmp_path, {"problem.yaml": "validation: custom interactive\n",
                     "data/secret/1.in": "1000 1000\n", "data/secret/1.ans": "",
                     "output_validators/talk/talk.c": (GUESS / "interactor.c").read_text(),
                     "input.yaml": (GUESS / "input.yaml").read_text()})
    shutil.copytree(GUESS / "submissions", tmp_path / "submissions")
    grader("regress", tmp_path, "--cases", 20, status=0)
    assert smallest(report("check", KEEPS, "--problem", tmp_path, status=1)) == "2 2\n"


# The first pass turns a number into a word, and the second must turn it back.
TWO_PASSES = """import os, sys
task, feedback = open(sys.argv[1]).read(), sys.argv[3]
{tell}
if task.startswith("decode"):
    sys.exit(42 if input() == open(feedback + "secret").read() else 43)
word = input()
if not word.isalpha():
    sys.exit(43)
open(feedback + "secret", "w").write(task.split()[1])
open(feedback + "nextpass.in", "w").write(f"decode {{word}}\\n")
sys.exit(42)
"""
CODER = r"""#include <stdio.h>
#include <string.h>
int main() {
  char task[9], word[99];
  scanf("%s %s", task, word);
  if (task[0] == 'd') return printf("%d\n", (int)strlen(word)) < 0;
  int n;
  sscanf(word, "%d", &n);
  printf("%.*s\n", n, "LETTERS");
}
"""


@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_several_passes(tmp_path, role):
    tell = "print(task, end='', flush=True)" if role == "interactor" else ""
    write(tmp_path, {
        "p/problem.yaml": "passes: 2\n", f"p/{role}.py": TWO_PASSES.format(tell=tell),
        "p/input.yaml": "input:\n  - task: {one_of: [encode]}\n    n: 1..9\n",
        "right.c": CODER.replace("LETTERS", "a" * 9), "wrong.c": CODER.replace("LETTERS", "aa")})
    grader("check", "right.c", "--problem", "p", "--cases", 4, cwd=tmp_path, status=0)
    found = report("check", "wrong.c", "--problem", "p", "--cases", 4, cwd=tmp_path, status=1)
    assert found["counterexamples"][0]["conversation"] == "<encode 3\n>aa\n---\n<decode aa\n>2\n"
    write(tmp_path, {f"p/{role}.py": TWO_PASSES.format(tell=tell).replace("decode {", "again {")
                     .replace("if not word.isalpha()", "if False"),
                     "right.c": CODER.replace("int n;", "int n = 1;")})
    done = grader("check", "right.c", "--problem", "p", "--cases", 1, cwd=tmp_path, status=3)
    assert "more passes than the problem's 2" in done.stderr
