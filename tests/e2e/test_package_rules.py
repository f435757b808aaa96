"""What a package holds that bears on a verdict is honoured, or refused by name."""

import json

import pytest

from harness import grader
from package_files import MODERN, make_package, regress, score
from problem_files import CAPPED_SUM, SUM, write

package = pytest.fixture(make_package, name="package")
ACCEPT_ALL = "import sys\nsys.exit(42)\n"


def test_validators_are_held_to_the_invalid_and_valid_data(package):
    def output_case(name, output):
        return {f"data/{name}.in": "1\n4\n", f"data/{name}.ans": "4\n", f"data/{name}.out": output}

    write(package, {"data/invalid_input/word.in": "x\n", **output_case("invalid_output/a", "5\n"),
                    **output_case("valid_output/a", " 4")})
    regress(package, 0)
    write(package, {"data/invalid_input/fine.in": "1\n4\n",
                    **output_case("invalid_output/b", "4\n"),
                    **output_case("valid_output/b", "5\n")})
    check = regress(package, 1)["stored-cases"]
    faults = [check["message"], *check["details"].splitlines()]
    assert [fault.split("/data/")[1] for fault in faults] == [
        "invalid_input/fine.in: no input validator rejects it",
        "invalid_output/b.out: the output validator accepts it",
        "valid_output/b.out: the output validator rejects it"]


def test_a_validator_may_reject_by_an_assertion(package):
    write(package, {"input_validators/limits.py": "import os\nos.abort()\n"})
    done = grader("solve", "--problem", package, stdin="1\n4\n", status=2)
    assert "rejects it with signal 6" in done.stderr


def test_a_wrong_program_that_may_not_time_out_sets_the_limit(package):
    slow = "import time\nwhile time.process_time() < 0.3:\n    pass\n" + CAPPED_SUM
    write(package, {"problem.yaml": MODERN.replace("time_limit: 3", "time_resolution: 0.1"),
                    "submissions/wrong_answer/capped.py": slow})
    assert regress(package, 0)["accepted/right.py"]["report"]["limits"]["cpu_seconds"] >= 0.6


@pytest.mark.parametrize("settings, full",
                         [("name: Sum\n", True), ("validation: default\n", False)])
def test_an_output_validator_is_used_unless_the_package_says_otherwise(package, settings, full):
    write(package, {"problem.yaml": settings, ".timelimit": "3\n",
                    "output_validators/any/any.py": ACCEPT_ALL})
    assert (score(package) == 1) == full


@pytest.mark.parametrize("files, named", [
    ({"domjudge-problem.ini": "special_compare='signs'\n"}, "'signs'"),
    ({"domjudge-problem.ini": "special_run='talk'\n"}, "'talk'"),
    ({"domjudge-problem.ini": "special_compare_args='float_tolerance 1'\n"}, "validator_flags"),
    ({"include/c/wrap.c": "// Two phases.\nvoid wrap() { fork(); }\n"}, "wrap.c:2")])
def test_what_cannot_be_honoured_is_refused_by_name(package, files, named):
    write(package, files)
    assert named in grader("regress", package, status=2).stderr


def test_an_included_main_file_may_lie_in_a_folder(package):
    write(package, {"include/python3/jury/main.py": "print(0)\n"})
    assert regress(package, 1)["accepted/right.py"]["status"] == "failed"


def test_polygon_s_groups_points_and_main_solution(tmp_path):
    tests = [("0", 0, 1), ("1", 10, 2), ("1", 10, 9), ("2", 10, 3), ("2", 20, 8), ("3", 50, 4)]
    nodes = "".join(f'<test group="{group}" points="{points}" sample="{group == "0"}"/>'
                    for group, points, _ in tests)
    package = write(tmp_path / "p", {
        "problem.xml": f"""<problem><judging><testset name="tests"><tests>{nodes}</tests><groups>
            <group name="1" points-policy="complete-group"/>
            <group name="2" points-policy="each-test"/>
            <group name="3" points-policy="each-test">
            <dependencies><dependency group="1"/></dependencies></group>
            </groups></testset></judging>
            <assets><validators><validator><source path="val.py"/></validator></validators>
            <solutions><solution tag="accepted"><source path="other.py"/></solution>
            <solution tag="main"><source path="main.py"/></solution>
            </solutions></assets></problem>""",
        "val.py": "import sys\nsys.exit(sys.argv[3] != '--group')\n",
        "main.py": SUM, "other.py": CAPPED_SUM,
        **{f"tests/0{i}": f"1\n{test[2]}\n" for i, test in enumerate(tests, 1)}})
    write(tmp_path, {"class/capped.py": CAPPED_SUM, "class/right.py": SUM})
    grader("grade", "class", "--problem", package, "--out", "marks", cwd=tmp_path, status=0)
    students = json.loads((tmp_path / "marks/results.json").read_text())["students"]
    assert [student["score"] for student in students] == [10, 100]


OPENS = 'printf("4\\n"); scanf("%d", &x);'
LISTENS = 'scanf("%d", &x); printf("%d\\n", x); fflush(stdout);'


@pytest.mark.parametrize("interactor, program, status", [(OPENS, LISTENS, 3), (LISTENS, OPENS, 1)])
def test_the_side_that_never_flushed_its_opening_is_blamed(tmp_path, interactor, program, status):
    def main(body, ending):
        return f"#include <stdio.h>\nint main() {{ int x = -1; {body} return {ending}; }}\n"

    write(tmp_path, {"talk.c": main(interactor, 42), "sol.c": main(program, 0), "t/1.in": "4\n"})
    done = grader("check", "sol.c", "--interactor", "talk.c", "--tests", "t", cwd=tmp_path,
                  status=status)
    assert ("never sent a byte" in done.stderr) == (status == 3)


def polygon_package(folder, judging):
    return write(folder / "p", {
        "problem.xml": f"""<problem><judging {judging}><testset name="tests"><tests>
            <test points="10"/></tests></testset></judging>
            <assets><checker><source path="check.py"/></checker></assets></problem>""",
        "check.py": "import sys\nprint('points 30', file=sys.stderr)\nsys.exit(7)\n",
        "tests/01": "1\n4\n", "tests/01.a": "4\n", "a.py": SUM})


def test_a_polygon_checkers_points_may_be_percentages(tmp_path):
    package = polygon_package(tmp_path, 'treat-points-from-checker-as-percent="true"')
    grader("check", package / "a.py", "--problem", package, status=1)


def test_a_polygon_problem_of_several_runs_is_refused(tmp_path):
    package = polygon_package(tmp_path, 'run-count="2"')
    done = grader("check", package / "a.py", "--problem", package, status=2)
    assert "several times" in done.stderr
