"""A statement or typed limits in; what is taken from them, and what the report then says."""

import json
import subprocess

import pytest

from harness import environment, grader, report

STATEMENT = r"""# Largest gap

Time limit: 1 second. Memory limit: 256 MB.

Print the difference between the largest and the smallest of N integers.

## Constraints

- $1 \le N \le 200$
- $1 \le A_i \le 10^9$
- All input values are integers.

## Input

The input is given from Standard Input in the following format:

```
N
A_1 A_2 \ldots A_N
```

## Output

Print the answer.{remark}

## Sample Input 1

```
3
4 9 6
```

## Sample Output 1

```
{first}
```

## Sample Input 2

```
2
7 5
```

## Sample Output 2

```
{second}
```
"""
GAP = STATEMENT.format(remark="", first=5, second=2)
ANY_INDEX = STATEMENT.format(remark=" If there are several answers, print any of them.",
                             first=1, second=1)
THIRDS = STATEMENT.format(remark=" An absolute or relative error of at most $10^{-6}$ is accepted.",
                          first="1.6666666667", second="0.6666666667")
READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a) - min(a))\n"
WRONG_WHEN_LONG = READ + "print(max(a) - min(a) + (n > 150))\n"
WRONG_WHEN_FLAT = READ + "print(max(a) - min(a) or 1)\n"
SAMPLES = {"1.in": "3\n4 9 6\n", "1.out": "5\n", "2.in": "2\n7 5\n", "2.out": "2\n"}
DESCRIPTION = "input:\n  - n: 1..5\n  - a: {array: n, of: 1..9}\n"
CHECK = ("check", "sol.py", "--reference", "ref.py")
FEW = ("--cases", 40)


@pytest.fixture
def folder(tmp_path):
    """Writes files into a folder that starts with a right program and a reference."""
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path
    write({"sol.py": RIGHT, "ref.py": RIGHT})
    return write


def flat(text):
    return " ".join(text.split())


def note_ids(found):
    return [note["id"] for note in found["notes"]]


def package(files=()):
    return {"p/problem.yaml": "format: 1\nlimits: {time: 3}\n", "p/reference.py": RIGHT,
            **{f"p/samples/{name}": text for name, text in SAMPLES.items()}, **dict(files)}


def rerun(command, cwd):
    return subprocess.run(command, shell=True, cwd=cwd, env=environment(), capture_output=True,
                          encoding="utf-8")


def test_a_statement_gives_the_samples_and_the_limits_of_a_run(folder):
    done = grader(*CHECK, "--statement", "gap.md", *FEW, "--format", "json",
                  cwd=folder({"gap.md": GAP}), status=0)
    assert ("Taken from gap.md: 2 samples, a time limit of 1 s, a memory limit of 256 MB, rules "
            "for the input.") in done.stderr
    found = json.loads(done.stdout)
    assert found["samples"]["passed"] == 2
    assert found["problem_details"]["time_limit"] == 1
    assert found["problem_details"]["memory_limit_mb"] == 256


def test_its_samples_join_those_on_disk_without_duplicates(folder):
    here = folder({"gap.md": GAP, "1.in": "3\r\n4 9 6 \r\n", "1.out": "5\n",
                   "2.in": "1\n8\n", "2.out": "0\n"})
    done = grader(*CHECK, "--statement", "gap.md", "--tests", ".", "--cases", 3, cwd=here)
    assert "samples 3/3\n" in done.stdout and "Not used" not in done.stderr


def test_the_stated_limits_are_reached_and_shown(folder):
    here = folder({"statement.md": GAP, "sol.py": WRONG_WHEN_LONG})
    found = report(*CHECK, "--out", "out", cwd=here, status=1)
    assert (found["limits_known"], found["unread"]) == (True, [])
    assert {rule["source"] for rule in found["rules"]} == {"statement"}
    failure = found["counterexamples"][0]
    assert failure["vouched_by"] == "statement" and int(failure["input"].split()[0]) > 150
    page = (here / "out/index.html").read_text()
    assert "Wrong answer" in page and "From the statement: " in page and "N ≤ 200" in page


def test_a_sentence_that_is_not_understood_is_shown_and_makes_a_guess(folder):
    promise = "The walrus can always reach the shore."
    here = folder({"statement.md": GAP.replace("- All input", f"- {promise}\n- All input"),
                   "sol.py": WRONG_WHEN_FLAT})
    shown = grader(*CHECK, cwd=here, status=1).stdout
    assert shown.startswith("WA  Differs from the reference:")
    assert "Not understood: The walrus can always reach the shore" in shown


def test_typed_limits_replace_the_statements(folder):
    here = folder({"statement.md": GAP, "sol.py": WRONG_WHEN_LONG})
    shown = grader(*CHECK, "--limits", "N <= 20", "--limits", "A <= 50", "--cases", 150, cwd=here,
                   status=0).stdout
    assert "From --limits: " in shown and "Tried up to N = 20" in shown
    assert "N, A" in grader(*CHECK, "--limits", "Q <= 5", cwd=here, status=2).stderr


def test_a_pass_with_unknown_limits_says_so_and_counts_different_inputs(folder):
    here = folder(SAMPLES)
    shown = grader(*CHECK, *FEW, cwd=here, status=0).stdout
    assert shown.startswith("AC  No failure found, but only small inputs were compared:")
    assert "give --statement FILE or --limits" in shown and "Rules of the searched" in shown
    assert "input:" not in shown
    folder({"gen.py": "import sys\nprint(1)\nprint(int(sys.argv[-1]) % 3)\n"})
    found = report(*CHECK, "--generator", "gen.py", *FEW, cwd=here, status=0)
    assert (found["cases_run"], found["distinct_inputs"], found["limits_known"]) == (40, 5, None)
    assert "No failure in 5 inputs" in grader(*CHECK, "--generator", "gen.py", *FEW,
                                              cwd=here).stdout


def test_a_failure_on_a_guessed_input_is_never_announced_as_a_wrong_answer(folder):
    done = grader(*CHECK, cwd=folder({**SAMPLES, "sol.py": WRONG_WHEN_FLAT}), status=1)
    assert done.stdout.startswith("WA  Differs from the reference:")
    assert "Found a difference from the reference at " in done.stderr
    assert "Wrong answer" not in done.stdout and "Found WA" not in done.stderr
    assert done.stdout.count("give --checker FILE") == 1
    assert "It breaks what every sample keeps: a has no value twice" in flat(done.stdout)


def test_a_failed_sample_is_a_wrong_answer(folder):
    here = folder({**SAMPLES, "sol.py": "print(7)\n"})
    assert grader(*CHECK, cwd=here, status=1).stdout.startswith("WA  Wrong answer:")


def test_a_reproduction_works_after_a_statement_from_stdin(folder):
    here = folder({"sol.py": READ + "print(5)\n"})
    found = report("check", "sol.py", "--statement", "-", stdin=GAP, cwd=here, status=1)
    again = rerun(found["counterexamples"][0]["reproduce"], here)
    assert again.returncode == 1 and "Wrong answer" in again.stdout, again.stderr
    both = grader("check", "sol.py", "--statement", "-", "--input", "-", stdin=GAP, cwd=here,
                  status=2)
    assert "cannot both come from stdin" in both.stderr


@pytest.mark.parametrize("content, complaint", [
    (b"%PDF-1.7\n", "s.bin: a PDF cannot be read; paste its text"),
    (b"PK\x03\x04\x00\x00\x08\x01\x02", "s.bin: it is not HTML, Markdown, LaTeX or plain text"),
    (b" \n", "s.bin: it is empty"),
    (b"a" * (2 << 20) + b"a", "s.bin: larger than the limit of 2097152 bytes"),
    (b"Print the sum.\n", "there are no cases to run"),
], ids=["pdf", "zip", "empty", "large", "no-samples"])
def test_what_cannot_serve_as_a_statement_is_refused(folder, content, complaint):
    done = grader(*CHECK, "--statement", "s.bin", cwd=folder({"s.bin": content}), status=2)
    assert complaint in done.stderr


@pytest.mark.parametrize("options, complaint", [
    (("--problem", 13459, "--statement", "gap.md"), "built in and knows its rules, so --statement"),
    (("--problem", 13459, "--limits", "n <= 5"), "built in and knows its rules, so --limits"),
    (("--input-format", "in.yaml", "--limits", "n <= 5"), "edit the limits in in.yaml"),
    (("--generator", "ref.py", "--limits", "n <= 5"), "edit ref.py or its arguments"),
])
def test_options_that_could_have_no_effect_are_refused(folder, options, complaint):
    here = folder({"gap.md": GAP, "in.yaml": DESCRIPTION})
    assert complaint in grader("check", "sol.py", *options, cwd=here, status=2).stderr


def test_a_statement_with_no_samples_never_stops_a_run_on_a_given_input(folder):
    here = folder({"statement.txt": "Print the gap.\n"})
    grader(*CHECK, "--input", "-", stdin="1\n4\n", cwd=here, status=0)


def test_a_template_needs_no_samples(folder):
    here = folder({"statement.md": GAP.split("## Sample")[0], "sol.py": READ + "print(a[1])\n"})
    found = report("check", "sol.py", *FEW, cwd=here, status=1)
    assert (found["verdict"], found["counterexamples"][0]["input"]) == ("RE", "1\n1\n")


def test_beside_a_description_a_statement_still_gives_samples(folder):
    here = folder({"statement.md": GAP, "in.yaml": DESCRIPTION})
    done = grader(*CHECK, "--input-format", "in.yaml", *FEW, cwd=here, status=0)
    assert "samples 2/2" in done.stdout and "Inputs come from in.yaml" in done.stderr
    folder({"statement.md": THIRDS})
    done = grader(*CHECK, "--input-format", "in.yaml", *FEW, cwd=here, status=0)
    assert "Not used: statement.md, whose samples the reference fails" in done.stderr


def test_a_baekjoon_readme_is_found_and_an_ordinary_one_never(folder):
    readme = "### 입력\n\n<p>첫째 줄에 N이 주어진다. (1 ≤ N ≤ 9)</p>\n\n### 출력\n\n<p>답을 출력한다.</p>\n"
    here = folder({**SAMPLES, "README.md": readme})
    assert "Found the statement README.md" in grader(*CHECK, "--cases", 2, cwd=here).stderr
    folder({"README.md": GAP})
    assert "README.md" not in grader(*CHECK, "--cases", 2, cwd=here).stderr


def test_a_found_statement_outranks_the_default_problem_but_not_the_path(folder):
    here = folder({"statement.md": GAP, "config.yaml": "problem: 13459\n", "13460.py": RIGHT})
    assert report("check", "sol.py", "--cases", 2, cwd=here)["samples"]["passed"] == 2
    assert report("check", "13460.py", "--cases", 1, cwd=here)["problem"] == "13460"


def test_restored_powers_and_interaction_are_remarked_on(folder):
    here = folder({**SAMPLES, "a.txt": "Constraints\n\n1 ≤ N ≤ 2×105\n",
                   "b.txt": "This is an interactive problem.\n"})
    said = grader(*CHECK, "--statement", "a.txt", "--cases", 2, cwd=here).stderr
    assert "105 was read as 10^5" in said
    assert "needs --interactor" in grader(*CHECK, "--statement", "b.txt", "--cases", 2,
                                          cwd=here).stderr


def test_the_statements_tolerance_applies_unless_the_user_gave_one(folder):
    here = folder({"statement.md": THIRDS, "sol.py": READ + "print('%.7f' % ((max(a)-min(a))/3))"})
    check = ("check", "sol.py", "--cases", 2)
    assert "a tolerance of 1e-06" in grader(*check, cwd=here, status=0).stderr
    strict = grader(*check, "--tolerance", "1e-9", cwd=here, status=1)
    assert "beyond the tolerance of 1e-09" in flat(strict.stdout)
    grader(*check, "--compare", "tokens", cwd=here, status=1)


def test_equal_numbers_name_the_tolerance(folder):
    here = folder({"1.in": "1\n", "1.out": "4.000000\n", "sol.py": "print(4.0)\n"})
    shown = flat(grader("check", "sol.py", cwd=here, status=1).stdout)
    assert "equal or close to the answer's" in shown and shown.count("--tolerance 1e-6") == 1


def test_a_packages_statement_serves_the_search_and_changes_nothing_else(folder):
    here = folder({**package(), "class/ann.py": WRONG_WHEN_LONG})
    check = ("check", "class/ann.py", "--problem", "p")
    before = report(*check, cwd=here, status=0)
    grader("grade", "class", "--problem", "p", "--out", "before", cwd=here, status=0)
    folder({"p/statement.md": THIRDS})
    grader("grade", "class", "--problem", "p", "--out", "after", cwd=here, status=0)
    assert (here / "after/grades.csv").read_text() == (here / "before/grades.csv").read_text()
    after = report(*check, cwd=here, status=1)
    assert after["problem_details"] == before["problem_details"]
    assert after["samples"] == before["samples"]


@pytest.mark.parametrize("reference", [("--reference", "ref.py"), ()])
def test_init_writes_what_the_statement_says(folder, reference):
    here = folder({"thirds.md": THIRDS, "ref.py": READ + "print((max(a) - min(a)) / 3)\n"})
    said = grader("init", "p", "--statement", "thirds.md", *reference, cwd=here, status=0).stdout
    assert (here / "p/statement.md").read_text() == THIRDS
    assert (here / "p/samples/2.in").read_text() == "2\n7 5\n"
    settings = (here / "p/problem.yaml").read_text()
    assert all(line in settings for line in ("  time: 1 ", "  memory: 256 ", "\ntolerance: 1e-06"))
    grader("check", "ref.py", "--problem", "p", *FEW, cwd=here, status=0)
    assert "From the statement: " in said
    assert "guessed: true" not in (here / "p/input.yaml").read_text()


def test_gen_keeps_to_typed_limits(folder):
    here = folder({"gap.md": GAP})
    grader("gen", "--statement", "gap.md", "--limits", "N <= 4; A <= 9", "--cases", 30,
           "--out", "out", cwd=here, status=0)
    inputs = [list(map(int, file.read_text().split())) for file in (here / "out").glob("*.in")]
    assert max(numbers[0] for numbers in inputs) == 4 and max(map(max, inputs)) == 9


def test_with_several_answers_a_mere_difference_is_unchecked_and_gets_no_fix(folder):
    here = folder({"statement.md": ANY_INDEX, "ref.py": "print(1)\n",
                   "sol.py": READ + "print(n)\n"})
    found = report(*CHECK, *FEW, cwd=here, status=3, fix=True)
    assert (found["verdict"], found["counterexamples"], found["fixes"]) == ("UNCHECKED", [], [])
    difference = found["difference"]
    assert (difference["expected"], difference["actual"]) == ("1\n", "2\n")
    shown = flat(grader(*CHECK, *FEW, cwd=here, status=3).stdout)
    assert "both may be right" in shown and "give --checker FILE" in shown


@pytest.mark.parametrize("program, verdict", [
    ("print(-1)", "WA"), ("print('No')", "WA"), ("pass", "WA"), ("print(1 // 0)", "RE")])
def test_a_refusal_silence_or_a_crash_is_no_mere_difference(folder, program, verdict):
    here = folder({"statement.md": ANY_INDEX, "ref.py": "print(1)\n", "sol.py": program})
    assert report(*CHECK, "--cases", 2, cwd=here, status=1)["verdict"] == verdict


def test_a_reference_that_differs_from_a_sample_shows_several_answers(folder):
    here = folder({**SAMPLES, "ref.py": READ + "print(max(a) - min(a) + 100)\n"})
    found = report(*CHECK, *FEW, cwd=here, status=3)
    assert found["verdict"] == "UNCHECKED" and "several-answers" in note_ids(found)


def test_several_answers_never_change_a_mark_or_an_expected_verdict(folder):
    other = READ + "print(n + 7)\n"
    here = folder({**package({"p/statement.md": ANY_INDEX}), "class/ann.py": other,
                   "p/submissions/wrong_answer/other.py": other})
    grader("check", "class/ann.py", "--problem", "p", "--cases", 2, cwd=here, status=3)
    grader("regress", "p", cwd=here, status=0)
    graded = grader("grade", "class", "--problem", "p", "--out", "out", "--format", "json",
                    cwd=here, status=0).stdout
    assert '"verdict": "WA"' in graded and "UNCHECKED" not in graded


def test_with_no_reference_the_sanitizers_hunt_within_the_limits(folder):
    source = """#include <stdio.h>
int main(void) {
  int n, a, low = 2e9, high = 0;
  scanf("%d", &n);
  while (n-- > 0 && scanf("%d", &a) == 1) {
    if (a < low) low = a;
    if (a > high) high = a;
  }
  int tripled = 3 * high;
  printf("%d\\n", tripled / 3 - low);
}
"""
    here = folder({"statement.md": GAP, "a.c": source, "b.c": source.replace("3 * high", "high")
                   .replace(" / 3", "")})
    clean = report("check", "b.c", *FEW, cwd=here, status=0)
    assert "sanitizers-clean" in note_ids(clean)
    found = report("check", "a.c", "--cases", 150, cwd=here, status=1)
    assert found["verdict"] == "RE" and "sanitizer-fault" in note_ids(found)
    again = rerun(found["counterexamples"][0]["reproduce"], here)
    assert again.returncode == 1 and "signed integer overflow" in again.stdout


def test_small_values_come_before_large_ones(tmp_path):
    (tmp_path / "statement.md").write_text(
        "Constraints\n1 ≤ D ≤ 10^12\n\nInput\nD\n\nSample Input\n5\nSample Output\n5\n")
    shown = grader("gen", "--statement", "statement.md", "--no-suite", "--cases", 8, cwd=tmp_path,
                   status=0).stdout
    assert max(map(int, shown.split())) < 1000
