"""ICPC/Kattis problem packages."""

import json

import re

import pytest

from harness import grader, report
from problem_files import ARRAY, CAPPED_SUM, READ, SUM, VALIDATOR, notes, smallest, write

MODERN = "problem_format_version: 2025-09\nname: {en: Sum}\nlimits: {time_limit: 3}\n"
CASES = {"sample/1": [1, 2], "secret/a/1": [3], "secret/a/2": [4, 5],
         "secret/b/1": [6, 6], "secret/b/2": [2, 50, 9], "secret/b/3": [1]}
HALF_CREDIT = """import sys
output, answer = int(input()), int(open(sys.argv[2]).read())
if output < answer:
    open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5")
open(sys.argv[3] + "judgemessage.txt", "w").write("too much")
sys.exit(43 if output > answer else 42)
"""


@pytest.fixture
def package(tmp_path):
    files = {"problem.yaml": MODERN, "input_validators/limits.py": VALIDATOR,
             "submissions/accepted/right.py": SUM,
             "submissions/wrong_answer/capped.py": CAPPED_SUM}
    for name, numbers in CASES.items():
        files[f"data/{name}.in"] = f"{len(numbers)}\n{' '.join(map(str, numbers))}\n"
        files[f"data/{name}.ans"] = f"{sum(numbers)}\n"
    return write(tmp_path / "sum", files)


def check(package, program, status, cases=20):
    write(package.parent, {"sol.py": program})
    command = ["check", package.parent / "sol.py", "--problem", package, "--cases", cases]
    return grader(*command, status=status).stderr if status > 1 else report(*command, status=status)


def score(package):
    """The share of the points that goes to a program that fails only secret/b/2."""
    write(package.parent, {"class/student.py": CAPPED_SUM})
    grader("grade", "class", "--problem", package, "--out", "marks", cwd=package.parent, status=0)
    [student] = json.loads((package.parent / "marks/results.json").read_text())["students"]
    return student["score"] / student["max_score"]


def test_a_failure_is_minimised_with_the_validator_and_an_accepted_program(package):
    assert smallest(check(package, CAPPED_SUM, 1)) == "1\n7\n"


def test_a_description_adds_a_search(package):
    # Without one, the search only edits the data, and the validator refuses some of the edits.
    assert len(CASES) < check(package, SUM, 0)["cases_run"] < 20
    assert check(write(package, {"input.yaml": ARRAY}), SUM, 0)["cases_run"] == 20


def test_the_data_is_edited_within_the_validators(package):
    found = check(package, READ + "print(sum(a) + (73 in a))\n", 1, cases=250)
    assert smallest(found) == "1\n73\n"
    done = report("regress", package, "--only", "right", "--cases", 60, status=0)
    assert len(CASES) < done["checks"][0]["report"]["cases_run"] <= 60


def test_a_rerun_gets_past_the_edits_that_were_refused(package):
    write(package, {"submissions/accepted/sly.py": READ + "print(sum(a) + (73 in a))\n"})
    said = grader("regress", package, "--only", "sly", "--seed", 1, "--cases", 400, status=1).stdout
    [cases] = re.findall(r"--seed 1 --cases (\d+)", said)
    grader("regress", package, "--only", "sly", "--seed", 1, "--cases", cases, status=1)


def test_edits_keep_to_the_limits_of_groups_that_are_checked_alike(package):
    write(package, {"data/secret/a/test_group.yaml": "output_validator_args: [case_sensitive]\n",
                    "data/secret/b/test_group.yaml": "input_validator_args: ['60']\n"})
    found = check(package, READ + "print(sum(a) + (73 in a))\n", 0, cases=250)
    assert found["cases_run"] > len(CASES)


@pytest.mark.parametrize("files", [
    {"input_validators/format.ctd": ""},
    {"output_validator/own_form.py": "import sys\nassert 'sum' in open(sys.argv[2]).read()\n"
                                     "sys.exit(42)\n",
     **{f"data/{name}.ans": f"sum {sum(numbers)}\n" for name, numbers in CASES.items()}}])
def test_no_edit_is_run_that_cannot_be_judged(package, files):
    assert check(write(package, files), SUM, 0, cases=160)["cases_run"] == len(CASES)


def test_nothing_is_minimised_past_a_validator_that_cannot_be_run(package):
    found = check(write(package, {"input_validators/format.ctd": ""}), CAPPED_SUM, 1)
    assert smallest(found) == "3\n2 50 9\n"
    assert "format.ctd" in notes(found)["not-minimised"]


def test_legacy_flags_and_a_measured_time_limit(package):
    write(package, {"problem.yaml": "validator_flags: float_tolerance 1e-3\n"})
    found = check(package, READ + "print(sum(a) + 1e-4)\n", 0)
    assert "time-limit-measured" in notes(found)


def test_arguments_apply_to_their_own_group(package):
    write(package, {"data/secret/a/test_group.yaml": "input_validator_args: {limits: ['4']}\n"})
    assert "secret/a/2.in: the validator" in check(package, SUM, 3)


def test_a_legacy_checker_counts_only_when_validation_is_custom(package):
    write(package, {"output_validators/half/half.py": HALF_CREDIT, "problem.yaml": "",
                    ".timelimit": "3\n"})
    check(package, "print(0)\n", 1)
    check(write(package, {"problem.yaml": "validation: custom\n"}), "print(0)\n", 0)
    assert "too much" in json.dumps(check(package, "print(999)\n", 1))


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


def test_regress_holds_submissions_to_their_verdicts(package):
    rules = "wrong_answer/{capped,other}.py:\n  secret/%s:\n    permitted: [AC]\n"
    for group, status in ("a", 0), ("b", 1):
        write(package, {"submissions/submissions.yaml": rules % group})
        grader("regress", package, "--cases", 10, cwd=package.parent, status=status)


@pytest.mark.parametrize("files, name", [
    ({"problem.yaml": MODERN + "type: [scoring, interactive]\n"}, "interactive"),
    ({"problem.yaml": "validation: custom interactive\n"}, "interactive"),
    ({"problem.yaml": MODERN + "type: multi-pass\n"}, "multi-pass"),
    ({"problem.yaml": MODERN + "type: submit-answer\n"}, "submit-answer"),
    ({"include/default/lib.py": ""}, "include/"),
    ({"output_validator/run": "", "output_validator/a.py": ""}, "build or run scripts"),
    ({"data/secret/a/1.yaml": "args: [x]\n"}, "command-line arguments"),
    ({"data/secret/a/1.files/x": ""}, "cases with files"),
    ({"problem.yaml": "type: scoring\nscoring: {objective: min}\n"}, "scores to minimise"),
    ({"problem.yaml": MODERN + "type: scoring\n",
      "data/secret/test_group.yaml": "max_score: unbounded\n"}, "unbounded"),
])
def test_what_is_not_supported_is_refused_by_name(package, files, name):
    message = check(write(package, files), SUM, 2)
    assert name in message and "not supported" in message
