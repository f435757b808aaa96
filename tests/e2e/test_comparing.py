"""First-year settings: comparisons, near misses, group weights and a checker's messages."""

import json
import re

import pytest

from classroom import remarks, scores, students
from harness import grader, report
from problem_files import notes, write

CENTRED = "n = int(input())\nfor i in range(n): print(' ' * (n - 1 - i) + '*' * (2 * i + 1))\n"
LEFT = CENTRED.replace("' ' * (n - 1 - i)", "''")
PYRAMID = {"p/problem.yaml": "", "p/tests/1.in": "1\n", "p/tests/1.out": "*\n",
           "p/tests/2.in": "2\n", "p/tests/2.out": " *\n***\n"}
WANTS_NEWLINE = "import sys\nsys.exit(42 if sys.stdin.read().endswith('\\n') else 43)"
COUNT_BYTES = "import sys\nprint(len(sys.stdin.read()))\n"


def grade(folder, *options, status=0, **penalties):
    write(folder, {"config.yaml": json.dumps({"grading": {"penalties": {
        name.replace("_", "-"): percent for name, percent in penalties.items()}}})})
    return grader("grade", "class", "--problem", "p", "--out", "out", "--search-cases", 0,
                  *options, cwd=folder, status=status)


def page(folder, name):
    return (folder / f"out/feedback/{name}.html").read_text()


def fingerprints(folder):
    return json.loads((folder / "out/results.json").read_text())["run"]["fingerprints"]


def test_layout_counts_when_the_problem_or_the_option_says_so(tmp_path):
    write(tmp_path, {**PYRAMID, "class/ann.py": CENTRED, "class/bo.py": LEFT})
    grade(tmp_path)
    assert scores(tmp_path / "out") == {"ann": 100, "bo": 100}
    assert [list(notes(each)).count("layout-differs")
            for each in students(tmp_path / "out").values()] == [0, 1]
    by_default = fingerprints(tmp_path)

    write(tmp_path, {"p/problem.yaml": "compare: [lines, ignore-case]"})
    grade(tmp_path, "--hidden-cases", "show")
    assert scores(tmp_path / "out") == {"ann": 100, "bo": 50}
    assert "·*↵\n***↵" in re.sub("</?mark.*?>", "", page(tmp_path, "bo"))
    grade(tmp_path, layout=20)
    assert scores(tmp_path / "out") == {"ann": 100, "bo": 90}
    assert "20%" in remarks(students(tmp_path / "out")["bo"])["penalty"]

    grade(tmp_path, "--compare", "tokens", "--hidden-cases", "hide")
    assert scores(tmp_path / "out") == {"ann": 100, "bo": 100}
    assert fingerprints(tmp_path) == by_default


def test_compare_applies_to_loose_programs_and_to_the_command_that_reproduces(tmp_path):
    write(tmp_path, {"left.py": LEFT, "centred.py": CENTRED, "t/1.in": "2\n"})
    command = ["check", "left.py", "--reference", "centred.py", "--tests", "t", "--cases", 1]
    grader(*command, cwd=tmp_path, status=0)
    shown = grader(*command, "--compare", "lines", cwd=tmp_path, status=1).stdout
    assert "·*↵" in shown and "--compare lines" in shown


def test_compare_applies_to_nearby_samples_and_to_packages(tmp_path):
    write(tmp_path, {"a/left.py": LEFT, "a/1.in": "2\n", "a/1.out": " *\n***\n",
                     "k/problem.yaml": "", "k/.timelimit": "3", "k/data/secret/1.in": "2\n",
                     "k/data/secret/1.ans": " *\n***\n", "k/submissions/accepted/a.py": CENTRED})
    for problem in ([], ["--problem", "k"]):
        found = report("check", "a/left.py", *problem, "--compare", "lines", "--cases", 1,
                       cwd=tmp_path, status=1)
        assert found["counterexamples"][0]["kind"] == "spacing"


@pytest.mark.parametrize("files, options, words", [
    ({"p/problem.yaml": "compare: line"}, [], "did you mean 'lines'"),
    ({"p/problem.yaml": "compare: exact\ntolerance: 0.1"}, [], "cannot go with a tolerance"),
    ({"p/problem.yaml": "compare: lines", "p/checker.py": ""}, [], "checker.py decides"),
    ({"p/checker.py": ""}, ["--compare", "lines"], "checker.py decides"),
    ({}, ["--problem", "13460", "--compare", "lines"], "a checker of its own"),
    ({}, ["--compare", "lines,exact"], "not both"),
    ({"p/problem.yaml": "groups: {test: 1}"}, [], "did you mean 'tests'"),
    ({"p/problem.yaml": "groups: {generated: 1}"}, [], "no case is in such a group"),
    ({"p/problem.yaml": "groups: {tests: -1}"}, [], "expected a number")])
def test_a_setting_that_cannot_apply_is_refused(tmp_path, files, options, words):
    write(tmp_path, {**PYRAMID, "p/a.py": CENTRED, **files})
    assert words in grader("check", "p/a.py", *options, cwd=tmp_path, status=2).stderr


def test_a_near_miss_is_named_and_a_penalty_can_stand_in_for_it(tmp_path):
    write(tmp_path, {
        **PYRAMID, "p/problem.yaml": "compare: lines",
        "class/status.py": CENTRED + "raise SystemExit(3)\n",
        "class/both.py": "print(end='\\n')\n" + CENTRED + "raise SystemExit(3)\n",
        "class/prompt.py": CENTRED.replace("input()", "input('Enter a number: ')"),
        "class/wrong.py": "print(0)\nraise SystemExit(3)\n",
        "class/thrown.py": CENTRED + "1 / 0\n",
        "class/signal.py": CENTRED + "import os, sys\nsys.stdout.flush()\nos.abort()\n"})
    grade(tmp_path, "--reveal", "verdict")
    assert set(scores(tmp_path / "out").values()) == {0}
    assert "only the exit status" in page(tmp_path, "status")
    assert "apart from a prompt" in page(tmp_path, "prompt")
    assert "only the exit status" not in page(tmp_path, "both") + page(tmp_path, "wrong")
    grade(tmp_path, exit_status=10)
    assert {name: score for name, score in scores(tmp_path / "out").items() if score} == {
        "status": 90}
    grade(tmp_path, exit_status=10, layout=20, debug_output=50)
    assert scores(tmp_path / "out") == {"status": 90, "both": 72, "prompt": 50, "wrong": 0,
                                        "thrown": 0, "signal": 0}


def test_a_problem_states_its_group_weights(tmp_path):
    cases = {"samples/1": 1, "tests/small/1": 1, "tests/small/2": 2, "tests/large/1": 1,
             "tests/large/2": 9}
    for name, n in cases.items():
        write(tmp_path, {f"p/{name}.in": f"{n}\n", f"p/{name}.out": f"{n}\n"})
    write(tmp_path, {"p/problem.yaml": "groups: {samples: 1, tests: 1}",
                     "class/ann.py": "print(1)"})
    grade(tmp_path)
    assert scores(tmp_path / "out") == {"ann": 75}
    write(tmp_path, {"p/problem.yaml": "groups: {samples: 0, small: 40, "
                                       "large: {weight: 60, rule: all-or-nothing}}"})
    assert "the group small in problem.yaml is new" in " ".join(grade(tmp_path).stderr.split())
    grade(tmp_path, "--refreeze")
    assert scores(tmp_path / "out") == {"ann": 20}


KATTIS_CHECKER = """import sys
open(sys.argv[3] + "judgemessage.txt", "w").write("SECRET")
if sys.stdin.read() == "1\\n":
    open(sys.argv[3] + "teammessage.txt", "w").write("Try again")
sys.exit(43)
"""


@pytest.mark.parametrize("settings, checker", [
    ("", KATTIS_CHECKER), ("testlib: true", "raise SystemExit('SECRET')")])
def test_a_message_for_the_judges_never_reaches_a_student(tmp_path, settings, checker):
    write(tmp_path, {**PYRAMID, "p/problem.yaml": settings, "p/checker.py": checker,
                     "class/ann.py": "print(0)"})
    grade(tmp_path, "--reveal", "fix", "--hidden-cases", "show", "--gradescope", "scope.json")
    for_students = [tmp_path / "scope.json", *(tmp_path / "out").glob("feedback/*"),
                    *(tmp_path / "out").glob("*.csv")]
    assert [file.name for file in for_students if "SECRET" in file.read_text()] == []
    assert "The checker rejects" in page(tmp_path, "ann")
    assert students(tmp_path / "out")["ann"]["counterexamples"][0]["judges_message"] == "SECRET"
    assert "SECRET" in grader("check", "class/ann.py", "--problem", "p", cwd=tmp_path).stdout


def test_a_student_sees_the_teams_message_but_not_a_checkers_crash(tmp_path):
    write(tmp_path, {**PYRAMID, "class/ann.py": "print(1)", "class/bo.py": "pass",
                     "p/checker.py": KATTIS_CHECKER.replace("sys.exit(43)", "    sys.exit(43)")
                     + "sys.exit('SECRET')\n"})
    grade(tmp_path, "--hidden-cases", "show", status=3)
    assert "Try again" in page(tmp_path, "ann") and "no score yet" in page(tmp_path, "bo")
    assert "SECRET" not in page(tmp_path, "ann") + page(tmp_path, "bo")
    assert "SECRET" in remarks(students(tmp_path / "out")["bo"])["judge-error"]


@pytest.mark.parametrize("parts, answer", [
    ({"p/input.yaml": "input:\n  - n: 1..99\n"}, 2),
    ({"p/validator.py": WANTS_NEWLINE}, 2),
    ({"p/validator.py": WANTS_NEWLINE}, 3)])
def test_a_stored_case_is_fed_the_bytes_that_its_answer_is_for(tmp_path, parts, answer):
    write(tmp_path, {"p/problem.yaml": "", "p/reference.py": COUNT_BYTES, "p/samples/1.in": "12",
                     "p/samples/1.out": f"{answer}\n", "p/wrong.py": "print(0)", **parts})
    grader("check", "p/reference.py", "--cases", 3, cwd=tmp_path, status=0)
    grader("check", "p/wrong.py", "--cases", 3, cwd=tmp_path, status=1)
