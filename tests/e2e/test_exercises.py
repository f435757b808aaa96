"""Function-only exercises, a problem's compiler flags, and the kit for students."""

import json

import pytest

from harness import ROOT, grader, report
from problem_files import ARRAY, SUM, smallest, write

READ_C = ('#include <stdio.h>\n%s\n'
          'int main(void) { int n; scanf("%%d", &n); printf("%%d\\n", f(n)); }\n')
DRIVERS = {
    "driver.py": "from solution import f\nprint(f(int(input())))\n",
    "driver.c": READ_C % "int f(int);",
    "driver.cpp": READ_C % '#include "solution.cpp"',
    "driver.java": "public class Main { public static void main(String[] a) {\n"
                   "System.out.println(Limit.f(new java.util.Scanner(System.in).nextInt())); } }\n"}
# Each is wrong only at 7313, which takes the guided search, and has a main of its own.
WRONG = {
    "ann.py": "def f(n):\n    return 1 if n > 7313 else 0\n"
              "if __name__ == '__main__':\n    print(9)\n",
    "ben.c": "int f(int n) {\n  return n > 7313;\n}\nint main(void) { return 9; }\n",
    "cy.cpp": "int f(int n) {\n  return n > 7313;\n}\nint main() { return 9; }\n",
    "di.java": "public class Limit { static int f(int n) {\n  return n > 7313 ? 1 : 0;\n}\n"
               "public static void main(String[] a) { System.exit(9); } }\n"}


@pytest.fixture
def exercise(tmp_path):
    write(tmp_path / "p", {**DRIVERS, "problem.yaml": "format: 1\n",
                           "input.yaml": "input:\n  - n: 1..10^6\n",
                           "reference.c": "int f(int n) { return n >= 7313; }\n"})
    return write(tmp_path, {"config.yaml": "fix: {edits: 20, survival_cases: 20}\n"
                                           "search: {cases_after_failure: 0}\n"})


@pytest.mark.parametrize("name", WRONG)
def test_a_function_is_searched_and_mended_through_its_driver(exercise, name):
    write(exercise, {name: WRONG[name]})
    found = report("check", name, "--problem", "p", "--cases", 600, cwd=exercise, status=1,
                   fix=True)
    assert smallest(found) == "7313\n"
    assert found["fixes"][0]["lines"] == [2] and name in found["fixes"][0]["patch"]


def marks(folder, status=0):
    grader("grade", "class", "--problem", "p", "--search-cases", 0, "--out", "out", cwd=folder,
           status=status)
    students = json.loads((folder / "out/results.json").read_text())["students"]
    return [student["score"] for student in students]


def test_a_class_of_functions_is_graded_again_when_a_driver_changes(exercise):
    write(exercise, {"class/ann.py": "def f(n):\n    return int(n >= 7313)\n",
                     "class/ben.cpp": "int f(int n) { return n >= 7313; }\n"})
    assert marks(exercise) == [100, 100]
    write(exercise, {"p/driver.py": "from solution import g\n"})
    assert marks(exercise, status=4) == [None, 100]


@pytest.mark.parametrize("name, text, said", [
    ("a.js", "console.log(0)\n", "takes only these languages: c, cpp, java, python"),
    ("Main.java", "public class Main { static int f(int n) { return 0; } }", "class named Main")])
def test_a_solution_that_no_driver_can_call_is_told_why(exercise, name, text, said):
    write(exercise, {name: text})
    found = report("check", name, "--problem", "p", cwd=exercise, status=1)
    assert found["verdict"] == "CE" and said in found["message"]


def test_the_files_of_a_driver_reach_the_class_and_the_kit(tmp_path):
    add = '#include "pair.h"\nint add(Pair p) { return p.a + p.b; }\n'
    write(tmp_path, {
        "p/problem.yaml": "title: Add\n", "p/samples/1.in": "1 2\n", "p/samples/1.out": "3\n",
        "p/pair.h": "typedef struct { int a, b; } Pair;\nPair read_pair(void);\nint add(Pair);\n",
        "p/pair.c": '#include <stdio.h>\n#include "pair.h"\n'
                    'Pair read_pair(void) { Pair p; scanf("%d%d", &p.a, &p.b); return p; }\n',
        "p/driver.c": '#include <stdio.h>\n#include "pair.h"\n'
                      'int main() { printf("%d\\n", add(read_pair())); }\n',
        "p/reference.c": add, "p/add.c": add,
        "class/ann.c": add + "#ifdef NEW\n#error\n#endif\n"})
    assert marks(tmp_path) == [100]
    grader("kit", "p", "--out", "kit", cwd=tmp_path, status=0)
    assert {file.name for file in (tmp_path / "kit").glob("*.[ch]")} == {
        "driver.c", "pair.c", "pair.h"}
    grader("check", "class/ann.c", "--problem", "kit", cwd=tmp_path, status=0)
    write(tmp_path, {"p/pair.h": (tmp_path / "p/pair.h").read_text() + "#define NEW\n"})
    assert marks(tmp_path) == [0]


@pytest.mark.parametrize("name, driver", [
    ("c", "int main(void) { return f(1) }\n"), ("py", "from solution import f\nprint(f(1)\n")])
def test_a_broken_driver_is_not_the_students_fault(tmp_path, name, driver):
    right = {"c": "int f(int n) { return n; }\n", "py": "def f(n):\n    return n\n"}[name]
    write(tmp_path, {"p/problem.yaml": "format: 1\n", "p/samples/1.in": "1\n",
                     "p/samples/1.out": "1\n", f"p/driver.{name}": driver,
                     f"p/reference.{name}": right, f"a.{name}": right})
    assert "driver" in grader("check", f"a.{name}", "--problem", "p", cwd=tmp_path, status=3).stderr


def test_the_reference_needs_a_driver_too(exercise):
    (exercise / "p/driver.c").unlink()
    said = grader("gen", "--problem", "p", cwd=exercise, status=2).stderr
    assert "reference.c has no driver" in said


def flagged(folder, flags, *options, status):
    write(folder, {"p/problem.yaml": f"flags: {flags}\n", "p/tests/1.in": "\n", "p/tests/1.out": "",
                   "a.c": "int main(void) { for (int i = 0; i < 1; i++); return 0; }\n"})
    return grader("check", "a.c", "--problem", "p", *options, cwd=folder, status=status)


def test_a_problem_sets_its_flags(tmp_path):
    flagged(tmp_path, "-Wall -Werror", status=0)
    assert "C99" in flagged(tmp_path, "-ansi -Werror", status=1).stdout
    flagged(tmp_path, "{cpp: -ansi}", status=0)


@pytest.mark.parametrize("flag", ["-Wl,-z,now", "-fplugin=x.so", "-B.", "'@more'", "-fPIC"])
def test_other_flags_are_refused(tmp_path, flag):
    assert "problem_flags" in flagged(tmp_path, f"[{flag!r}]", status=2).stderr


def test_only_a_named_config_allows_more_flags(tmp_path):
    write(tmp_path, {"config.yaml": "languages: {c: {problem_flags: ['*']}}\n"})
    assert "--config" in flagged(tmp_path, "{c: -fPIC}", status=2).stderr
    flagged(tmp_path, "{c: -fPIC}", "--config", "config.yaml", status=0)


def inputs(folder):
    return {file.read_text() for file in folder.glob("*.in")}


def test_a_kit_checks_programs_and_gives_nothing_away(tmp_path):
    write(tmp_path, {"p/problem.yaml": "# Use sum().\nreference: secret.py\nlimits: {time: 3}\n",
                     "p/secret.py": SUM,
                     "p/input.yaml": ARRAY.replace("1000", "2").replace("99", "7"),
                     "p/samples/1.in": "1\n5\n", "p/tests/1.in": "2\n3  4\n",
                     "right.py": SUM, "wrong.py": "print(5)\n"})
    grader("kit", "p", "--out", "kit", "--cases", 8, cwd=tmp_path, status=0)
    grader("gen", "--problem", "p", "--out", "graded", cwd=tmp_path, status=0)
    kit = tmp_path / "kit"
    assert {file.name for file in kit.iterdir()} == {
        "README.txt", "problem.yaml", "samples", "tests"}
    assert "sum" not in (kit / "problem.yaml").read_text()
    assert len(inputs(kit / "tests")) == 8 and inputs(kit / "samples") == {"1\n5\n"}
    assert not inputs(kit / "tests") & inputs(tmp_path / "graded")
    found = report("check", "right.py", "--problem", "kit", cwd=tmp_path, status=0)
    assert found["cases_run"] == 9
    grader("check", "wrong.py", "--problem", "kit", cwd=tmp_path, status=1)
    assert "not empty" in grader("kit", "p", "--out", "kit", cwd=tmp_path, status=2).stderr


def test_a_kit_has_the_checker_only_on_request(tmp_path):
    command = ["kit", "examples/pair-sum", "--cases", 2, "--out", tmp_path / "kit"]
    assert "--with-checker" in grader(*command, status=2).stderr
    grader(*command, "--with-checker", status=0)
    right = next((ROOT / "examples/pair-sum/submissions/accepted").iterdir())
    grader("check", right, "--problem", tmp_path / "kit", status=0)
