"""From samples and an accepted solution to a counterexample, and what vouches for its input."""

import re

import pytest

from harness import grader, report
from problem_files import ARRAY, CAPPED_SUM, GENERATOR, READ, SUM, VALIDATOR, notes, smallest, write

SAMPLES = {"1.in": "2\n1 9\n", "1.out": "10\n", "2.in": "4\n3 9 1 4\n", "2.out": "17\n",
           "3.in": "3\n9 2 9\n", "3.out": "20\n"}
# Right on the samples, none of which has a 7.
SKIPS_SEVEN = READ + "print(sum(x for x in a if x != 7))\n"
C_READ = "#include <stdio.h>\nint main() { int n, x, sum = 0; scanf(\"%d\", &n);\n"


@pytest.fixture
def check(tmp_path):
    def run(program, *options, files=None, reference="ref.py", status, read=report, cases=60):
        write(tmp_path, {**SAMPLES, "sol.py": program, "ref.py": SUM, **(files or {})})
        return read("check", "sol.py", "--reference", reference, "--cases", cases, *options,
                    cwd=tmp_path, status=status)
    return run


def test_samples_and_a_reference_give_a_minimal_counterexample(check):
    found = check(SKIPS_SEVEN, status=1)
    assert sorted(smallest(found).split()) == ["1", "2", "7"]
    assert found["counterexamples"][0]["vouched_by"] == "guess"
    assert "array" in found["inferred_description"] and "beyond-samples" not in notes(found)


def test_the_report_shows_the_guess_and_asks_for_a_check(check, tmp_path):
    text = check(SKIPS_SEVEN, "--out", "out", status=1, read=grader).stdout
    for shown in (" ".join(text.split()), (tmp_path / "out/index.html").read_text()):
        assert "Only a guess from the samples" in shown and "against the statement" in shown
        assert "1 ≤ a ≤ 9" in shown
    command = re.search(r"Reproduce +\S*grader (.*)", text)[1].split()
    grader(*command, cwd=tmp_path, status=1)


def test_the_search_goes_beyond_the_samples_only_afterwards(check):
    found = check(READ + "print(sum(a[:4]))\n", status=1, cases=500)
    assert found["first_failure_at"] > 10 and "beyond-samples" in notes(found)
    assert found["counterexamples"][0]["vouched_by"] == "guess-beyond-samples"


@pytest.mark.parametrize("name, reference", [
    ("ref.py", READ + "assert 7 not in a\nprint(sum(a))\n"),
    ("ref.c", C_READ + 'while (n--) { scanf("%d", &x); sum += x; volatile int big = 2147483647; '
                       'big += x == 7; }\nprintf("%d", sum); }')])
def test_an_input_that_breaks_the_reference_is_discarded(check, name, reference):
    found = check(SKIPS_SEVEN, files={name: reference}, reference=name, status=0)
    assert "inputs-discarded" in notes(found)


def test_an_input_that_the_reference_leaves_unread_is_discarded(tmp_path):
    numbers = "total = 0\nfor _ in range(int(input())):\n    x = int(input())\n"
    write(tmp_path, {"1.in": "2\n1\n9\n", "1.out": "10\n", "2.in": "4\n3\n9\n1\n4\n", "2.out": "17",
                     "ref.py": numbers + "    total += x\n    if x == 7: break\nprint(total)\n",
                     "sol.py": numbers + "    total += x\nprint(total)\n"})
    found = report("check", "sol.py", "--reference", "ref.py", "--cases", 60, cwd=tmp_path,
                   status=0)
    assert "inputs-discarded" in notes(found)


def test_an_input_on_which_the_references_disagree_is_discarded(check):
    found = check(SKIPS_SEVEN, "--reference", "other.py", files={"other.py": SKIPS_SEVEN}, status=0)
    assert "references-disagree" in notes(found)
    check(SKIPS_SEVEN, "--reference", "other.py", files={"other.py": SUM}, status=1)


def test_the_users_own_input_is_never_held_to_the_guess(tmp_path):
    write(tmp_path, {**SAMPLES, "sol.py": SKIPS_SEVEN, "ref.py": SUM})
    found = report("shrink", "sol.py", "-", "--reference", "ref.py", cwd=tmp_path, status=1,
                   stdin="6\n-5 1000000007 7 3 3 3\n")
    assert found["counterexamples"][0]["size"] <= 3 and "7" in smallest(found).split()


def test_init_writes_the_guess_for_correcting(tmp_path):
    write(tmp_path, {**SAMPLES, "sol.py": SKIPS_SEVEN, "ref.py": SUM})
    grader("init", "p", "--reference", "ref.py", cwd=tmp_path, status=0)
    mark, rest = (tmp_path / "p/input.yaml").read_text().split("\n", 1)
    assert mark.startswith("guessed: true") and "# guess" in rest
    for voucher in ("guess", "description"):
        found = report("check", "sol.py", "--problem", "p", "--cases", 60, cwd=tmp_path, status=1)
        assert found["samples"]["passed"] == 3 and sorted(smallest(found).split()) == list("127")
        assert found["counterexamples"][0]["vouched_by"] == voucher
        write(tmp_path, {"p/input.yaml": rest})


def test_a_lone_large_sample_gets_a_description(tmp_path):
    numbers = " ".join(str(1 + n * n % 9973) for n in range(20000))
    write(tmp_path, {"1.in": f"20000\n{numbers}\n", "sol.py": SUM,
                     "ref.py": "print(sum(map(int, open(0).read().split()[1:])))\n"})
    found = report("check", "sol.py", "--reference", "ref.py", "--cases", 3, cwd=tmp_path, status=0)
    assert "{array: n" in found["inferred_description"] and "inputs-discarded" not in notes(found)


def test_init_copies_every_part(tmp_path):
    write(tmp_path, {**SAMPLES, "sol.py": CAPPED_SUM, "ref.py": SUM, "gen.py": GENERATOR,
                     "valid.py": VALIDATOR})
    parts = ["--reference", "ref.py", "--generator", "gen.py", "--generator-args", "{size:9}",
             "--validator", "valid.py", "--tolerance", 0.001, "--reference-time-limit", 3]
    grader("init", "p", *parts, cwd=tmp_path, status=0)
    assert "  reference_time: 3" in (tmp_path / "p/problem.yaml").read_text()
    loose, kept = (grader("gen", *options, cwd=tmp_path, status=0).stdout
                   for options in (["--tests", "p/samples", *parts], ["--problem", "p"]))
    assert loose == kept


@pytest.mark.parametrize("parts, voucher", [
    (["--generator", "gen.py"], "generator"), (["--input-format", "input.yaml"], "description"),
    (["--generator", "gen.py", "--validator", "valid.py"], "validator")])
def test_the_json_says_what_vouches(tmp_path, parts, voucher):
    write(tmp_path, {"sol.py": CAPPED_SUM, "ref.py": SUM, "gen.py": GENERATOR, "input.yaml": ARRAY,
                     "valid.py": VALIDATOR})
    command = ["check", "sol.py", "--reference", "ref.py", *parts, "--cases", 5]
    assert report(*command, cwd=tmp_path)["counterexamples"][0]["vouched_by"] == voucher
    asks = "against the statement" in " ".join(grader(*command, cwd=tmp_path).stdout.split())
    assert asks == (voucher == "description")


def test_a_validator_filters_a_loose_description(tmp_path):
    write(tmp_path, {"sum.py": SUM, "input.yaml": "input:\n  - n: 1..1\n  - a: 1..1000\n",
                     "even.py": READ + "exit(42 + a[0] % 2)\n", "none.py": "exit(43)\n"})
    command = ["check", "sum.py", "--reference", "sum.py", "--input-format", "input.yaml",
               "--cases", 40, "--validator"]
    said = notes(report(*command, "even.py", cwd=tmp_path, status=0))["validator-filtered"]
    assert 10 < int(re.search(r"(\d+)%", said)[1]) < 70
    assert "accepts only 0 of" in grader(*command, "none.py", cwd=tmp_path, status=3).stderr


@pytest.mark.parametrize("files, parts", [
    (SAMPLES, []), ({"input.yaml": ARRAY}, ["--input-format", "input.yaml"])])
def test_with_no_reference_stress_hunts_crashes(tmp_path, files, parts):
    write(tmp_path, {**files, "sol.py": READ + "assert 7 not in a\nprint(sum(a))\n", "sum.py": SUM})
    options = {"cwd": tmp_path, "env": {"GRADER_STATE_DIR": str(tmp_path / "state")}}
    parts = [*parts, "--seed", 1, "--cases", 100]
    quiet = report("stress", "sum.py", *parts, status=0, **options)
    assert quiet["unchecked"] > 50 and "no-reference" in notes(quiet)
    found = report("stress", "sol.py", *parts, status=1, **options)
    assert found["verdict"] == "RE" and found["counterexamples"][0]["size"] <= 3
