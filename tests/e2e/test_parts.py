"""Problems that are put together on the command line."""

import pytest

from harness import grader, report
from problem_files import CAPPED_SUM, GENERATOR, READ, SUM, VALIDATOR, notes, smallest, write

PARTS = ["--reference", "brute.py", "--generator", "gen.py"]
TESTLIB_CHECKER = """import sys
output, answer = (open(name).read().split() for name in sys.argv[2:4])
print("sums differ", file=sys.stderr)
sys.exit(0 if abs(int(output[0])) == int(answer[0]) else 1)
"""


@pytest.fixture
def check(tmp_path):
    def run(program, *options, files=None, status, cases=20):
        write(tmp_path, {"sol.py": program, "brute.py": SUM, "gen.py": GENERATOR,
                         "valid.py": VALIDATOR, **(files or {})})
        command = ["check", "sol.py", *PARTS, "--cases", cases, *options]
        if status > 1:
            return grader(*command, cwd=tmp_path, status=status).stderr
        return report(*command, cwd=tmp_path, status=status)
    return run


def test_with_no_validator_only_generated_inputs_are_reported(check):
    found = check(CAPPED_SUM, status=1)
    assert smallest(found).startswith("3\n")
    assert found["counterexamples"][0]["minimal"] == "budget"
    assert "no validator" in notes(found)["not-minimised"]


def test_a_validator_that_crashes_on_candidates_still_gives_the_minimum(check):
    assert smallest(check(CAPPED_SUM, "--validator", "valid.py", status=1)) == "1\n7\n"


def test_a_candidate_that_the_reference_fails_on_is_invalid(check):
    picky = {"brute.py": SUM + "assert len(a) >= 2\n"}
    found = check(CAPPED_SUM, "--validator", "valid.py", files=picky, status=1)
    assert smallest(found) == "2\n1 7\n"


def test_testlib_conventions(check):
    files = {"valid.py": VALIDATOR.replace("42", "0"), "check.py": TESTLIB_CHECKER}
    options = ["--validator", "valid.py", "--checker", "check.py", "--testlib"]
    check(READ + "print(-sum(a))\n", *options, files=files, status=0, cases=5)
    assert smallest(check(CAPPED_SUM, *options, files=files, status=1)) == "1\n7\n"
    assert "the checker check.py" in check("print('x')\n", *options, files=files, status=3)


def test_tolerance(check):
    nearly = READ + "print(sum(a) + 1e-7)\n"
    check(nearly, "--tolerance", "1e-6", status=0, cases=5)
    check(nearly, status=1, cases=5)


@pytest.mark.parametrize("files, options, words", [
    ({"brute.py": "1 / 0\n"}, [], ["the reference brute.py", "this input", "ZeroDivisionError"]),
    ({"brute.py": "def\n"}, [], ["the reference brute.py does not compile"]),
    ({"gen.py": "1 / 0\n"}, [], ["the generator gen.py", "with the arguments 1"]),
    ({"gen.py": "print('1\\n100')\n"}, ["--validator", "valid.py"],
     ["gen.py 1", "the validator valid.py rejects", "out of range", "100"]),
    ({"check.py": "pass\n"}, ["--checker", "check.py"], ["the checker check.py", "--testlib"]),
])
def test_a_broken_part_is_our_fault(check, files, options, words):
    message = check(SUM, *options, files=files, status=3)
    assert [word for word in words if word not in message] == []


SLOW = {"brute.py": READ + "while len(a) > 10: pass\nprint(sum(a))\n"}
GROWING = ["--generator-args", "{size:5000}", "--reference-time-limit", 0.3]


def test_a_slow_reference_backs_off_and_the_report_gives_the_size(check):
    found = check(SUM, *GROWING, files=SLOW, status=0, cases=120)
    assert "up to 11 values" in notes(found)["reference-too-slow"]


def test_the_largest_inputs_are_run_without_the_reference(check):
    found = check(SUM + "assert len(a) < 5000\n", *GROWING, files=SLOW, status=1, cases=40)
    assert (found["verdict"], smallest(found).split()[0]) == ("RE", "5000")


def test_a_crash_beyond_the_references_reach_is_minimised(check):
    files = {**SLOW, "gen.py": GENERATOR.replace("99", "1")}
    found = check(SUM + "assert len(a) < 12\n", *GROWING, "--validator", "valid.py", files=files,
                  status=1, cases=40)
    assert smallest(found) == "12\n" + "1 " * 11 + "1\n"


def test_a_generator_that_ignores_its_seed_is_reported(check):
    unseeded = {"gen.py": GENERATOR.replace("random.seed(sys.argv[-1])", "")}
    assert "generator-unrepeatable" in notes(check(SUM, files=unseeded, status=0, cases=40))
    assert "generator-constant" in notes(check(SUM, files={"gen.py": "print('1\\n1')"}, status=0))


def test_a_pasted_input_is_cleaned_before_the_validator_sees_it(tmp_path):
    write(tmp_path, {"brute.py": SUM, "valid.py": VALIDATOR})
    solve = ["solve", "--reference", "brute.py", "--validator", "valid.py"]
    pasted = "\ufeff2 \r\n\r\n  3  4\r\n\r\n"
    assert grader(*solve, stdin=pasted, cwd=tmp_path, status=0).stdout == "7\n"
    assert "out of range" in grader(*solve, stdin="1\n100\n", cwd=tmp_path, status=2).stderr


def test_missing_parts_are_named(tmp_path):
    write(tmp_path, {"a.py": SUM})
    for options, cause in [(["--checker", "a.py"], "nothing to judge by"),
                           (["--reference", "a.py"], "give --generator or --input-format"),
                           (["--reference", "b.py"], "b.py: no such file")]:
        assert cause in grader("check", "a.py", *options, cwd=tmp_path, status=2).stderr
