"""Programs are chosen by what they do, and earn what a fresh run of every group would give."""

import shutil

import pytest
from classroom import scores, students, write_tree
from course_files import DOUBLE, SQUARE, make_problems, mark

TWICE = {"py": "def twice(n):\n    return n + n\n",
         "c": "int twice(int n) { return n + n; }\n",
         "java": "public class Maths { static int twice(int n) { return n + n; } }\n"}
DRIVERS = {"py": "import solution\nprint(solution.twice(int(input())))\n",
           "c": '#include <stdio.h>\n#include "solution.c"\nint main(void) {\n'
                '  int n;\n  return scanf("%d", &n) != 1 || printf("%d\\n", twice(n)) < 0;\n}\n',
           "java": "public class Driver { public static void main(String[] words) {\n"
                   "  int n = new java.util.Scanner(System.in).nextInt();\n"
                   "  System.out.println(Maths.twice(n)); } }\n"}


@pytest.fixture
def school(tmp_path):
    return make_problems(tmp_path)


@pytest.fixture
def exercise(school):
    return write_tree(school, {"p/reference.py": TWICE["py"],
                               **{f"p/driver.{kind}": text for kind, text in DRIVERS.items()}})


def graded_files(student):
    return [file["name"] for file in student["graded_files"]]


def test_a_second_c_source_is_linked_whatever_its_name(school):
    for name, source in [("ann", "maths.c"), ("bo", "other.c")]:
        write_tree(school / "class" / name, {
            "maths.h": "int twice(int);\n", source: '#include "maths.h"\n' + TWICE["c"],
            "main.c": '#include <stdio.h>\n#include "maths.h"\n'
                      'int main(void) { int n; scanf("%d", &n); printf("%d", twice(n)); }\n'})
    mark(school, "class")
    assert scores(school / "out") == {"ann": 100, "bo": 100}


def test_with_a_driver_the_file_that_defines_the_function_is_graded(exercise):
    write_tree(exercise / "class", {
        "ann/solution.py": TWICE["py"], "ann/driver.py": DRIVERS["py"],
        "bo/solution.py": TWICE["py"],
        "bo/test_it.py": "import solution\nif __name__ == '__main__':\n"
                         "    assert solution.twice(1) == 2\n",
        "cy/solution.py": TWICE["py"], "cy/main.py": DRIVERS["py"],
        "di/solution.c": TWICE["c"], "di/driver.c": DRIVERS["c"],
        "ed/Maths.java": TWICE["java"], "ed/Driver.java": DRIVERS["java"]})
    mark(exercise, "class")
    assert scores(exercise / "out") == dict.fromkeys(["ann", "bo", "cy", "di", "ed"], 100)


def test_what_is_left_around_a_function_costs_nothing_and_does_not_replace_it(exercise):
    write_tree(exercise, {"p/problem.yaml": "title: Twice\nflags: -Wall -Werror -O0\n"})
    write_tree(exercise / "class", {
        "ann.py": TWICE["py"] + "print(twice(40))\n",
        "bo.py": TWICE["py"] + "print(twice(int(input())))\n",
        "cy.c": TWICE["c"] + "int main(void) { twice(1); }\n",
        "di/Maths.java": "package course.one;\n" + TWICE["java"],
        "ed.py": DOUBLE + "raise SystemExit\n"})
    mark(exercise, "class")
    assert scores(exercise / "out") == {"ann": 100, "bo": 100, "cy": 100, "di": 100, "ed": 0}


def test_a_misleading_file_name_does_not_choose_the_problem(school):
    write_tree(school / "class", {
        "ann/p_q.py": SQUARE, "ann/p.py": DOUBLE,
        "bo/coin change.py": DOUBLE, "bo/after coin change.py": SQUARE,
        "cy/p.py": SQUARE, "cy/q.py": DOUBLE})
    mark(school, "class", problems="pq")
    assert scores(school / "out") == {"ann": 200, "bo": 200, "cy": 200}


def test_the_file_that_is_left_over_goes_to_the_problem_that_is_left_over(school):
    write_tree(school / "class", {
        "ann/ex1.py": DOUBLE, "ann/ex2.py": "print(int(input()) ** 2 + 1)  # nearly\n",
        "bo/ex1.py": DOUBLE, "bo/ex2.py": SQUARE})
    mark(school, "class", problems="pq")
    assert scores(school / "out") == {"ann": 100, "bo": 200}
    last = students(school / "out")["ann"]
    assert (last["problem"], last["status"], last["verdict"]) == ("q", "graded", "WA")
    assert graded_files(last) == ["ex2.py"]
    assert "# nearly" in (school / "out/feedback/ann.html").read_text()


def test_time_outs_end_only_their_own_group(tmp_path):
    files = {"p/problem.yaml": "limits: {time: 0.3, language_allowances: false}\n"
                               "groups: {big: 70, little: 30}\n",
             "config.yaml": "grading: {minimise_runs: 0}",
             "class/ann.py": "print(sum(2 for _ in range(int(input()))))\n", "class/bo.py": DOUBLE}
    for group, first in [("big", 10 ** 11), ("little", 1)]:
        for n in range(first, first + 3):
            files.update({f"p/tests/{group}/{n}.in": f"{n}\n",
                          f"p/tests/{group}/{n}.out": f"{2 * n}\n"})
    mark(write_tree(tmp_path, files), "class")
    assert scores(tmp_path / "out") == {"ann": 30, "bo": 100}


IN_NODE = "const n = +require('fs').readFileSync(0, 'utf8');\n"


@pytest.mark.parametrize("name, text", [
    ("ann.py", "import importlib\nn = int(input())\nif n == 13:\n    importlib.util.find_spec\n"
               "    import collections\n    collections.abc.Mapping\nprint(2 * n)\n"),
    ("ann.js", IN_NODE + "console.log(2 * n);\nif (n === 13) process.exit(false);\n"),
    ("ann.js", IN_NODE + "const odd = n === 13 && Buffer.alloc(1) instanceof Uint8Array;\n"
                         "console.log(odd ? 0 : 2 * n);\n")], ids=["import", "exit", "realm"])
def test_a_mark_is_the_one_that_fresh_runs_give(school, name, text):
    if name.endswith(".js") and not shutil.which("node"):
        pytest.skip("needs node")
    write_tree(school, {f"class/{name}": text})
    for n in range(10, 18):
        write_tree(school / "p/tests", {f"{n}.in": f"{n}\n", f"{n}.out": f"{2 * n}\n"})
    mark(school, "class")
    mark(school, "class", "--fresh", out="fresh")
    usual, fresh = (students(school / out)["ann"] for out in ("out", "fresh"))
    assert (usual["score"], usual["case_verdicts"]) == (fresh["score"], fresh["case_verdicts"])
    assert usual["score"] >= 91


def test_a_sample_passed_by_luck_does_not_back_a_misleading_name(tmp_path):
    write_tree(make_problems(tmp_path) / "class", {
        "ann/coin_change.py": "print(int(input()) + 3)\n", "ann/정사각형넓이.py": DOUBLE})
    mark(tmp_path, "class", problems="pq")
    assert scores(tmp_path / "out") == {"ann": 100}
