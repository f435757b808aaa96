"""What a search makes of coincidences in the samples, and of limits that it does not know."""

from functools import partial

import pytest

from harness import grader, report
from problem_files import READ, SUM, notes, smallest, write

PAIR = "a, b = map(int, input().split())\n"
ROWS = ("n, k = map(int, input().split())\n"
        "rows = [list(map(int, input().split())) for _ in range({})]\n")
LISTS = ["5\n12 7 30 7 9\n", "3\n41 8 8\n"]
UNMINIMISED = ["--cases", 100, "--no-fix", "--config", "quick.yaml"]


@pytest.fixture
def check(tmp_path):
    def run(samples, program, reference, *options, status, read=report, suffix="py"):
        files = {f"{number}.in": text for number, text in enumerate(samples, 1)}
        files["quick.yaml"] = "search: {minimise_runs: 1, cases_after_failure: 0}\n"
        write(tmp_path, {**files, f"sol.{suffix}": program, f"ref.{suffix}": reference})
        return read("check", f"sol.{suffix}", "--reference", f"ref.{suffix}",
                    *(options or ["--cases", 100, "--no-fix"]), cwd=tmp_path, status=status)
    return run


def broken(found):
    return [rule["en"] for rule in found["counterexamples"][0]["broken_rules"]]


def test_an_order_in_two_samples_is_a_coincidence(check):
    found = check(["5 3\n", "7 2\n"], PAIR + "print(a)\n", PAIR + "print(max(a, b))\n", status=1)
    assert smallest(found) == "1 2\n" and "b < a" in broken(found)
    assert found["distinct_inputs"] == found["cases_run"]


def test_a_search_of_few_inputs_ends_by_itself(check):
    echo = "print(input())\n"
    found = check(["5\n", "7\n"], echo, echo, "--budget", 600, status=0)
    assert found["cases_run"] == found["distinct_inputs"] == 10


def test_a_forgotten_sort_is_found_though_the_sample_is_sorted(check):
    found = check(["4\n3 8 20 31\n"], READ + "print(a[0])\n", READ + "print(min(a))\n", status=1)
    assert "a is sorted" in broken(found)


def test_a_failure_within_the_samples_is_preferred_to_a_smaller_one(check):
    found = check(LISTS, READ + "print(sum(a) + (len(a) == 1 or a[0] == a[-1] == 8))\n", SUM,
                  "--cases", 400, "--no-fix", status=1)
    assert smallest(found) == "3\n8 7 8\n"
    assert found["counterexamples"][0]["vouched_by"] == "guess"


@pytest.mark.parametrize("samples, program, reference", [
    (["(()())()\n", "((()))\n"], "print(input().count(')'))\n", "print(input().count('('))\n"),
    (["3 8\n2 6\n8 0\n5 3\n", "2 11\n6 5\n0 11\n"], ROWS.format("n") + "print(n * k)\n",
     ROWS.format("n") + "print(sum(map(sum, rows)))\n"),
    (["3 5\n2 1 3\n1 2 3\n1 1 2\n2 2 3\n2 1 2\n"],
     ROWS.format("k") + "print(sum(abs(row[-1] - row[-2]) for row in rows))\n",
     ROWS.format("k") + "print(sum(r - l for t, l, r in rows))\n")])
def test_a_real_rule_keeps_a_right_program_from_blame(check, samples, program, reference):
    check(samples, program, reference, status=0)


def test_one_odd_test_is_named_and_left_out(check):
    words = [f"{len(word)}\n{word}\n" for word in ("cat", "horse", "goat", "donkey", "hen")]
    last = "word = open(0).read().split()[-1]\n"
    found = check([*words, "ox\n"], last + "print(0)\n", last + "print(len(word))\n", status=1)
    assert "6" in notes(found)["odd-test"] and len(smallest(found).split()) == 2


def test_trouble_beyond_the_guess_is_a_note_and_never_a_failure(check):
    slow = READ + "while len(a) > 2000: pass\nprint(sum(a) % 10**7)\n"
    said = notes(check(LISTS, slow, SUM, "--budget", 0.3, "--time-limit", 0.3, status=0))
    assert "too slow from about n = 3,000" in said["slow-beyond-limits"]
    assert "values up to 10,000,000" in said["differs-beyond-limits"]


def test_nothing_is_said_where_the_reference_does_not_cope(check):
    small = READ + "assert len(a) < 50 and max(a) < 500\nprint(sum(a))\n"
    assert not [name for name in notes(check(LISTS, small, small, "--budget", 0.3, status=0))
                if name.endswith("-limits")]


def test_a_fix_under_unknown_limits_says_so(check):
    text = check(LISTS, READ + "print(sum(a) + 1)\n", SUM, "--cases", 100, "--fix-budget", 30,
                 status=1, read=partial(grader, fix=True)).stdout
    assert "larger than the guessed ones were never tried" in " ".join(text.split())


def test_the_references_array_gives_the_limit(check):
    source = ('#include <stdio.h>\nint a[50000];\nint main() { int n; scanf("%d", &n);\n'
              'for (int i = 0; i < n; i++) scanf("%d", &a[i]);\nprintf("%d", (TYPE)n); }\n')
    found = check(LISTS, source.replace("TYPE", "short"), source.replace("TYPE", "int"),
                  *UNMINIMISED, suffix="c", status=1)
    assert int(smallest(found).split()[0]) >= 32768


@pytest.mark.parametrize("condition, status", [("a != [1]", 0), ("False", 3)])
def test_a_crash_of_the_reference_costs_one_input_unless_frequent(tmp_path, condition, status):
    picky = READ + f"assert {condition}\nprint(sum(a))\n"
    write(tmp_path, {"sol.py": picky, "ref.py": picky,
                     "input.yaml": "input:\n  - n: 1..9\n  - a: {array: n, of: 1..9}\n"})
    done = grader("check", "sol.py", "--reference", "ref.py", "--input-format", "input.yaml",
                  "--cases", 40, cwd=tmp_path, status=status)
    assert ('The shortest is "1 / 1"' in " ".join(done.stdout.split())) == (status == 0)


STATEMENT = """## Constraints

- $1 \\le N \\le 100000$
- $1 \\le A_i \\le 10^9$

## Input

```
N
A_1 A_2 ... A_N
```
"""


def test_a_statements_limits_are_reached_within_a_hundred_cases(check, tmp_path):
    write(tmp_path, {"statement.md": STATEMENT})
    found = check(LISTS, READ + "assert sum(a) < 10**14\nprint(sum(a))\n", SUM, *UNMINIMISED,
                  status=1)
    assert found["counterexamples"][0]["vouched_by"] == "statement"
    assert found["counterexamples"][0]["named_sizes"] == "N = 100,000"


def test_a_generator_that_repeats_itself_is_named(tmp_path):
    write(tmp_path, {"sol.py": SUM,
                     "gen.py": "import sys\nprint(1)\nprint(int(sys.argv[-1]) % 3)\n"})
    found = report("check", "sol.py", "--reference", "sol.py", "--generator", "gen.py",
                   "--cases", 40, cwd=tmp_path, status=0)
    assert found["distinct_inputs"] == 3 and "only 3 different" in notes(found)["generator-repeats"]


def test_a_difference_that_needs_a_repeated_line_is_only_remarked_on(check):
    rows = "rows = [input() for _ in range(int(input()))]\n"
    sized = ["3\naab\nbba\naaa\n", "2\nbbb\nabb\n"]
    programs = rows + "print(len(rows))\n", rows + "print(len(set(rows)))\n"
    assert "twin-lines" in notes(check(sized, *programs, status=0))
    found = check([*sized, "2\nabb\nabb\n"], *programs, status=1)
    assert "twin-lines" not in notes(found)
