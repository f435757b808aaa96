"""Partial scores: a package's groups and graders, and testlib's points."""

import json

import pytest

from harness import grader, report
from package_files import HALF_CREDIT, MODERN, check, make_package, regress, score
from problem_files import CAPPED_SUM, READ, SUM, write

package = pytest.fixture(make_package, name="package")
LEGACY = {"problem.yaml": "type: scoring\n", ".timelimit": "3\n",
          "data/testdata.yaml": "grader_flags: ignore_sample\non_reject: continue\n",
          "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted\n",
          "data/secret/a/testdata.yaml": "grader_flags: min\naccept_score: 40\n",
          "data/secret/b/testdata.yaml": "grader_flags: min\naccept_score: 60\n"}


@pytest.mark.parametrize("group_b, checker, points", [
    ("", {}, 40),
    ("score_aggregation: sum\n", {}, 80),
    ("score_aggregation: sum\n", {"output_validator/half.py": HALF_CREDIT}, 90),
    ("score_aggregation: min\n", {"output_validator/half.py": HALF_CREDIT}, 70),
])
def test_scoring(package, group_b, checker, points):
    write(package, {"problem.yaml": MODERN + "type: scoring\n", **checker,
                    "data/secret/a/test_group.yaml": "max_score: 40\nrequire_pass: sample\n",
                    "data/secret/b/test_group.yaml": "max_score: 60\n" + group_b})
    assert score(package) == pytest.approx(points / 100)


@pytest.mark.parametrize("secret, group_b, points", [
    ("always_accept", "grader_flags: min\naccept_score: 60\n", 40),
    ("always_accept", "grader_flags: always_accept\naccept_score: 20\n", 80),
    ("always_accept", "grader_flags: always_accept\naccept_score: 20\non_reject: break\n", 60),
    ("first_error", "grader_flags: min\naccept_score: 60\n", 0),
])
def test_legacy_scoring(package, secret, group_b, points):
    write(package, {
        "problem.yaml": "type: scoring\n", ".timelimit": "3\n",
        "data/testdata.yaml": "grader_flags: ignore_sample\non_reject: continue\n",
        "data/secret/testdata.yaml": f"grader_flags: {secret}\n",
        "data/secret/a/testdata.yaml": "grader_flags: min\naccept_score: 40\n",
        "data/secret/b/testdata.yaml": group_b})
    assert score(package) == pytest.approx(points / 100)


def test_partially_accepted_is_accepted_with_less_than_the_maximum(package):
    folder = "submissions/partially_accepted/"
    write(package, {**LEGACY, folder + "some.py": CAPPED_SUM, folder + "all.py": SUM,
                    folder + "none.py": "print(3)\n"})
    checks = regress(package, 1, "--only", "accepted/")
    some, full, none = (checks[f"partially_accepted/{name}.py"] for name in ("some", "all", "none"))
    assert (some["status"], some["score"]) == ("passed", 40)
    assert full["message"].endswith("gets the full score of 100")
    assert none["message"] == "should be partially accepted, but gets WA"
    assert checks["accepted/right.py"]["score"] == 100


def test_slow_groups_do_not_hide_a_later_one_from_the_score(package):
    slow = READ + "while a != [1]:\n    pass\nprint(1)\n"
    write(package, {**LEGACY, "submissions/partially_accepted/slow.py": slow,
                    "data/secret/c/1.in": "1\n1\n", "data/secret/c/1.ans": "1\n"})
    checks = regress(package, 0, "--only", "slow", "--time-limit", 0.4)
    assert checks["partially_accepted/slow.py"]["score"] == 1


@pytest.mark.parametrize("rule, message", [
    ("score: 40", "scores 40 of 100"),
    ("score: [50, 60]", "should score 50 to 60, but scores 40"),
    ("secret/b: {score: 60}", "should score 60 in secret/b, but scores 0"),
    ("secret/z: {score: 0}", "there is no such group"),
])
def test_a_stated_score_is_checked(package, rule, message):
    write(package, {**LEGACY, "submissions/submissions.yaml": f"wrong_answer/*:\n  {rule}\n"})
    checks = regress(package, int(rule != "score: 40"), "--only", "capped")
    assert message in checks["wrong_answer/capped.py"]["message"]


def test_cases_of_uneven_worth(package):
    worth = ("import sys\nanswer = open(sys.argv[2]).read()\n"
             "if sys.stdin.read() != answer:\n    sys.exit(43)\n"
             "open(sys.argv[3] + 'score.txt', 'w').write(answer)\nsys.exit(42)\n")
    write(package, {**LEGACY, "problem.yaml": "type: scoring\nvalidation: custom score\n",
                    "output_validators/worth.py": worth,
                    "data/secret/a/testdata.yaml": "grader_flags: sum\nrange: 0 12\n",
                    "data/secret/b/testdata.yaml": "grader_flags: always_accept\nrange: 0 74\n"})
    assert regress(package, 0, "--only", "right")["accepted/right.py"]["score"] == 86
    assert score(package) == pytest.approx((12 + 12 + 1) / 86)


def test_nested_groups(package):
    write(package, {**LEGACY, "data/secret/b/testdata.yaml": "grader_flags: max always_accept\n",
                    "data/secret/b/deep/testdata.yaml": "grader_flags: sum\naccept_score: 30\n",
                    **{f"data/secret/b/deep/{name}": text for name, text in {
                        "1.in": "1\n2\n", "1.ans": "2\n",
                        "2.in": "1\n4\n", "2.ans": "4\n"}.items()}})
    assert score(package) == 1
    write(package, {"data/secret/b/testdata.yaml": "grader_flags: avg always_accept\n"})
    assert score(package) == pytest.approx((40 + 62 / 4) / (40 + 63 / 4), abs=1e-3)


def test_a_custom_grader(package):
    squares = ("import sys\npassed = sys.stdin.read().split().count('AC')\n"
               "print('AC', int(sys.argv[1]) * passed ** 2)\n")
    write(package, {**LEGACY, "graders/squares.py": squares,
                    "data/secret/b/testdata.yaml": "grading: custom\ngrader_flags: 5\n"})
    assert score(package) == pytest.approx((40 + 20) / (40 + 45))
    write(package, {"graders/squares.py": "print('fine')\n"})
    assert "in place of a verdict" in regress(package, 3)["stored-cases"]["message"]


def test_scores_with_no_maximum_are_checked_but_not_turned_into_marks(package):
    write(package, {**LEGACY, "problem.yaml": "type: scoring\nscoring: {objective: min}\n"})
    check(package, SUM, 0, cases=6)
    write(package.parent, {"class/ann.py": SUM})
    done = grader("grade", "class", "--problem", package, "--out", "marks", cwd=package.parent)
    assert done.returncode == 2 and "not supported" in done.stderr


# It gives as many points as the output says, in the way that the input names.
POINTS = """import sys
way, points = open(sys.argv[1]).read().strip(), open(sys.argv[2]).read().strip()
if points == "right":
    sys.exit(0)
print(f"points {points} so far" if way == "quitp" else f"partially correct ({points}) so far",
      file=sys.stderr)
sys.exit(7 if way == "quitp" else int(points))
"""


@pytest.mark.parametrize("way, settings, answer, printed, mark", [
    ("_pc", "", "right", "0", 0), ("_pc", "", "right", "1", 1), ("quitp", "", "right", "0", 0),
    ("quitp", "", "right", "0.25", 25), ("quitp", "", "8", "6", 75), ("quitp", "", "8", "8", 100),
    ("quitp", "full_points: 20\n", "right", "1", 5),
])
def test_testlib_points(tmp_path, way, settings, answer, printed, mark):
    write(tmp_path, {"p/problem.yaml": "testlib: true\n" + settings, "p/checker.py": POINTS,
                     "p/tests/1.in": way + "\n", "p/tests/1.out": answer + "\n",
                     "class/ann.py": f"print({printed})\n"})
    found = report("check", "class/ann.py", "--problem", "p", cwd=tmp_path)
    assert found["verdict"] == ("AC" if mark == 100 else "WA")
    grader("grade", "class", "--problem", "p", "--out", "marks", cwd=tmp_path, status=0)
    [student] = json.loads((tmp_path / "marks/results.json").read_text())["students"]
    assert student["score"] == mark
