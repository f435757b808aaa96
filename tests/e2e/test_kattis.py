"""ICPC/Kattis problem packages."""

import json
import re

import pytest

from harness import grader, report
from package_files import CASES, HALF_CREDIT, MODERN, check, make_package
from problem_files import ARRAY, CAPPED_SUM, READ, SUM, notes, smallest, write

package = pytest.fixture(make_package, name="package")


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


def test_a_legacy_checker_does_not_count_when_validation_is_default(package):
    write(package, {"output_validators/half/half.py": HALF_CREDIT,
                    "problem.yaml": "validation: default\n", ".timelimit": "3\n"})
    check(package, "print(0)\n", 1)
    check(write(package, {"problem.yaml": "validation: custom\n"}), "print(0)\n", 0)
    assert "too much" in json.dumps(check(package, "print(999)\n", 1))


def test_regress_holds_submissions_to_their_verdicts(package):
    rules = "wrong_answer/{other, capped}.py:\n  secret/%s:\n    permitted: [AC]\n"
    for group, status in ("a", 0), ("b", 1):
        write(package, {"submissions/submissions.yaml": rules % group})
        grader("regress", package, "--cases", 10, cwd=package.parent, status=status)


@pytest.mark.parametrize("files, name", [
    ({"problem.yaml": MODERN + "type: submit-answer\n"}, "submit-answer"),
    ({"static_validator/a.py": ""}, "static_validator/"),
    ({"data/secret/a/1.yaml": "args: [x]\n"}, "command-line arguments"),
    ({"data/secret/a/1.files/x": ""}, "cases with files"),
])
def test_what_is_not_supported_is_refused_by_name(package, files, name):
    message = check(write(package, files), SUM, 2)
    assert name in message and "not supported" in message
