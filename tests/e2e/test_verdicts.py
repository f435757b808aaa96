"""A verdict or a mark says only what was shown, and a faulty problem is never the learner's."""

import json
import os
import pty
import shutil
import subprocess

import pytest

from classroom import scores, students
from harness import GRADER, built_with_asan, environment, grader, report
from problem_files import ARRAY, CAPPED_SUM, READ, SUM, write

DOUBLE = "print(2 * int(input()))\n"
DOUBLING = {"p/problem.yaml": "title: Double\n", "p/reference.py": DOUBLE, "class/ann.py": DOUBLE,
            "p/tests/1.in": "1\n", "p/tests/1.out": "2\n",
            "p/tests/2.in": "5\n", "p/tests/2.out": "10\n"}
COUNT_BYTES = "import sys\nprint(len(sys.stdin.buffer.read()))\n"
# It answers only when every number is below 50.
SLOW_SUM = READ + "while max(a) >= 50: pass\nprint(sum(a))\n"
SLOW_PROBLEM = {"p/problem.yaml": "limits: {reference_time: 0.15}\n", "p/reference.py": SLOW_SUM,
                "p/input.yaml": "input:\n  - n: 1..2\n  - a: {array: n, of: 1..60}\n"}


def grade(folder, *more, status=0):
    return grader("grade", "class", "--each", "class", "--problem", "p", "--out", "out",
                  "--search-cases", 0, *more, cwd=folder, status=status)


def unwrapped(text):
    return " ".join(text.split())


def frozen(folder):
    return json.loads((folder / "out/suite/p.json").read_text())["cases"]


def test_an_output_with_no_answer_is_unchecked(tmp_path):
    write(tmp_path, {**SLOW_PROBLEM, "garbage.py": "print('garbage')"})
    command = ["check", "garbage.py", "--problem", "p", "--input", "-"]
    found = report(*command, stdin="1\n55\n", cwd=tmp_path, status=3)
    assert (found["verdict"], found["unchecked"]) == ("UNCHECKED", 1)
    assert found["replayed"][0]["credit"] == 0
    assert "AC" not in grader(*command, stdin="1\n55\n", cwd=tmp_path, status=3).stdout.split()


def test_unchecked_outputs_are_counted_apart(tmp_path):
    write(tmp_path, {**SLOW_PROBLEM, "sum.py": SUM, "p/tests/1.in": "1\n55\n",
                     "p/tests/2.in": "1\n5\n"})
    command = ["check", "sum.py", "--problem", "p", "--cases", 2]
    found = report(*command, cwd=tmp_path, status=0)
    assert (found["suite"]["passed"], found["suite"]["unchecked"], found["unchecked"]) == (1, 1, 1)
    text = grader(*command, cwd=tmp_path).stdout
    assert "suite 1/1 and 1 unchecked" in text and "No failure in 1 input." in text


def test_coverage_stops_below_an_unchecked_input(tmp_path):
    write(tmp_path, {"input.yaml": "input:\n  - n: 1..3\n  - a: {array: n, of: 0..1}\n",
                     "slow.py": READ + "while a == [1, 0]: pass\nprint(sum(a))\n", "sum.py": SUM})

    def covered(reference):
        return report("check", "sum.py", "--reference", reference, "--input-format", "input.yaml",
                      "--reference-time-limit", 0.15, "--cases", 80, cwd=tmp_path)["covered_size"]
    assert (covered("sum.py"), covered("slow.py")) == (4, 2)


def test_cases_that_the_reference_cannot_answer_are_left_out_of_the_marks(tmp_path):
    write(tmp_path, {**SLOW_PROBLEM, "class/right.py": SUM, "class/garbage.py": "print('x')"})
    said = unwrapped(grade(tmp_path).stdout)
    left_out = [case for case in frozen(tmp_path) if "answer" not in case]
    assert left_out and all(max(map(int, case["input"].split())) >= 50 for case in left_out)
    assert f"{len(left_out)} of {len(frozen(tmp_path))} cases are left out of the marks" in said
    assert "the reference ran out of time" in said
    assert "left out of the marks" in (tmp_path / "out/index.html").read_text()
    assert scores(tmp_path / "out") == {"right": 100, "garbage": 0}


def test_no_score_depends_on_the_reference_once_frozen(tmp_path):
    write(tmp_path, {"p/problem.yaml": "limits: {reference_time: 0.15}\n", "p/reference.py": SUM,
                     "p/input.yaml": ARRAY, "class/right.py": SUM, "class/capped.py": CAPPED_SUM})
    grade(tmp_path)
    before = scores(tmp_path / "out")
    write(tmp_path, {"p/reference.py": "while True: pass", "config.yaml":
                     "grading: {minimise_runs: 0}"})
    assert "reference.py has changed" in grade(tmp_path).stderr
    assert scores(tmp_path / "out") == before and before["capped"] < before["right"]


def test_a_reference_that_answers_nothing_stops_grade(tmp_path):
    write(tmp_path, {**SLOW_PROBLEM, "p/input.yaml": "input:\n  - n: 1..1\n  - a: 50..50\n",
                     "class/right.py": SUM})
    assert "answered none of the cases" in grade(tmp_path, status=3).stderr


def test_a_proof_needs_every_smaller_input_judged(tmp_path):
    write(tmp_path, {"input.yaml": "input:\n  - n: 1..3\n  - a: {array: n, of: 0..1}\n",
                     "crashes.py": READ + "a[1]\nprint(sum(a))\n", "sum.py": SUM,
                     "wrong.py": READ + "print(sum(a) if len(a) < 2 else 99)\n"})

    def minimal(reference):
        found = report("shrink", "wrong.py", "-", "--reference", reference, "--input-format",
                       "input.yaml", stdin="3\n1 1 1\n", cwd=tmp_path, status=1)
        return found["counterexamples"][0]["input"], found["counterexamples"][0]["minimal"]
    assert minimal("sum.py") == ("2\n0 0\n", "proven")
    assert minimal("crashes.py") == ("2\n0 0\n", "local")


@pytest.mark.parametrize("text", ["", "print(-1)", "print(1)"])
@pytest.mark.parametrize("cases", [3, 10])
def test_a_constant_output_gets_no_diagnosis(tmp_path, text, cases):
    write(tmp_path, {"a.py": text + "\n"})
    found = report("check", "a.py", "--problem", 13460, "--cases", cases, cwd=tmp_path, status=1)
    assert found["diagnoses"] == []


def test_a_wrong_stored_answer_stops_grade_until_corrected(tmp_path):
    write(tmp_path, {**DOUBLING, "p/tests/2.out": "11\n"})
    assert 'p/tests/2.out: the stored answer is "11"' in grade(tmp_path, status=3).stderr
    assert not (tmp_path / "out/results.json").exists()
    write(tmp_path, DOUBLING)
    grade(tmp_path)
    assert scores(tmp_path / "out") == {"ann": 100}


def test_a_packages_own_answers_win_with_a_warning(tmp_path):
    write(tmp_path, {"p/problem.yaml": "name: Double\n", "p/.timelimit": "2\n",
                     "p/data/secret/1.in": "5\n", "p/data/secret/1.ans": "10\n",
                     "p/submissions/accepted/a.py": "print(11)\n", "class/ann.py": DOUBLE})
    said = grade(tmp_path).stderr
    assert "Warning: the package's own answers count" in said and "secret/1.ans" in said
    assert scores(tmp_path / "out") == {"ann": 100}


LONG = "print('7' * 1500000)\n"


def test_an_answer_over_the_output_limit_stops_grade(tmp_path):
    write(tmp_path, {"p/problem.yaml": "limits: {output: 1}\n", "p/reference.py": LONG,
                     "p/tests/1.in": "1\n", "p/tests/1.out": "7" * 1500000, "class/ann.py": LONG})
    assert "tests/1.out has 1,500,000 bytes, over the output limit" in grade(
        tmp_path, status=3).stderr


def test_a_packages_long_answer_raises_the_output_limit(tmp_path):
    write(tmp_path, {"p/problem.yaml": "limits: {output: 1}\n", "p/data/secret/1.in": "1\n",
                     "p/data/secret/1.ans": "7" * 1500000, "class/ann.py": LONG})
    assert "secret/1.ans is longer than the output limit" in grade(tmp_path).stderr
    assert scores(tmp_path / "out") == {"ann": 100}


def test_changes_since_the_freeze_are_named_and_adopted_on_request(tmp_path):
    write(tmp_path, {**DOUBLING, "class/ann.py": "print(min(2 * int(input()), 10))\n"})
    grade(tmp_path, "--seed", 7)
    assert "Warning" not in grade(tmp_path).stderr
    write(tmp_path, {"p/tests/2.in": "6\n", "p/tests/2.out": "12\n", "p/tests/3.in": "7\n"})
    for name in ("1.in", "1.out"):
        (tmp_path / "p/tests" / name).unlink()
    said = grade(tmp_path).stderr
    for words in ("tests/2.out has changed", "tests/3.in is new", "tests/1.in is gone",
                  "--refreeze"):
        assert words in said
    assert scores(tmp_path / "out") == {"ann": 100}
    assert "Warning" not in grade(tmp_path, "--refreeze", "--seed", 7).stderr
    assert scores(tmp_path / "out") == {"ann": 0}


@pytest.mark.parametrize("program, tight, ample", [
    ("import time\nwhile time.process_time() < 0.4: pass\n", "time: 0.1", "time: 5"),
    ("kept = bytearray(b'x') * (100 << 20)\n", "memory: 40", "memory: 400"),
    ("print(' ' * (2 << 20))\n", "output: 1", "output: 4")])
def test_a_changed_limit_is_applied_on_a_regrade(tmp_path, program, tight, ample):
    write(tmp_path, {**DOUBLING, "class/ann.py": program + DOUBLE})
    for limit, score in ((tight, 0), (ample, 100)):
        write(tmp_path, {"p/problem.yaml": f"limits: {{{limit}, language_allowances: false}}\n"})
        grade(tmp_path)
        assert scores(tmp_path / "out") == {"ann": score}


def test_a_damaged_frozen_answer_is_refused(tmp_path):
    write(tmp_path, DOUBLING)
    grade(tmp_path)
    file = tmp_path / "out/suite/p.json"
    file.write_text(file.read_text().replace('"10\\n"', '"11\\n"'))
    assert "tests/2 does not match its checksum" in grade(tmp_path, status=2).stderr


def test_a_case_that_nearly_everyone_fails_alike_is_questioned(tmp_path):
    write(tmp_path, {**DOUBLING, "p/reference.py": "n = int(input())\nprint(2 * n + (n == 5))\n",
                     "p/tests/2.out": "11\n",
                     **{f"class/{name}.py": DOUBLE for name in ("bo", "cy", "di")}})
    warning = "nearly everyone fails in the same way on tests/2 (WA, 4/4)"
    assert warning in unwrapped(grade(tmp_path).stdout)
    for shard in (1, 2):
        done = grader("grade", "class", "--problem", "p", "--shard", f"{shard}/2", "--out", shard,
                      cwd=tmp_path, status=0)
        assert "nearly everyone" not in done.stdout
    assert warning in unwrapped(grader("merge", 1, 2, "--out", "all", cwd=tmp_path).stdout)
    write(tmp_path, {"class/bo.py": "print(0)", "class/cy.py": "print(1)"})
    assert "nearly everyone" not in grade(tmp_path).stdout


def test_a_score_and_its_verdict_come_from_the_same_runs(tmp_path):
    # Importing this takes far longer than the limit, and a warm start has it ready.
    slow_start = "import decimal, fractions, random, re, statistics, typing\n"
    write(tmp_path, {**DOUBLING, "class/ann.py": slow_start + DOUBLE,
                     "p/problem.yaml": "limits: {time: 0.008, language_allowances: false}\n"})
    grade(tmp_path)
    ann = students(tmp_path / "out")["ann"]
    assert (ann["score"], ann["verdict"], ann["failed_beyond_suite"]) == (0, "TLE", False)


@pytest.mark.parametrize("stored, length", [
    (b"ab", 2), (b"a \n", 3), (b"\n\na\t\n\n", 6), (b"\xe9\xfe\xc2\xa0\n", 5),
    (b"a \r\nb\r\n", 5), (b"\xef\xbb\xbfa \n", 3), ("a \r\n".encode("utf-16"), 3)])
def test_a_stored_input_is_fed_as_its_author_meant(tmp_path, stored, length):
    write(tmp_path, {"p/problem.yaml": "", "p/reference.py": COUNT_BYTES, "p/tests/1.in": stored,
                     "p/tests/1.out": f"\ufeff{length}\r\n", "class/ann.py": COUNT_BYTES,
                     "p/submissions/accepted/a.py": COUNT_BYTES})
    grade(tmp_path)
    assert scores(tmp_path / "out") == {"ann": 100}
    grader("regress", "p", cwd=tmp_path, status=0)


def test_an_input_with_no_answer_is_cleaned(tmp_path):
    write(tmp_path, {"p/problem.yaml": "", "p/reference.py": COUNT_BYTES, "p/tests/1.in": "a "})
    assert grader("gen", "--problem", "p", cwd=tmp_path, status=0).stdout == "a\n"


def test_a_stored_answer_is_never_recoded(tmp_path):
    write(tmp_path, {"p/problem.yaml": "", "p/tests/1.in": "1\n", "p/tests/1.out": b"\xe9\xfe\n",
                     "p/reference.py": "import os\nos.write(1, b'\\xe9\\xfe\\n')\n"})
    grader("check", "p/reference.py", cwd=tmp_path, status=0)


def test_a_packages_trailing_space_is_kept_by_regress(tmp_path):
    write(tmp_path, {"p/problem.yaml": "name: Length\n", "p/.timelimit": "2\n",
                     "p/data/secret/1.in": "ab  \n", "p/data/secret/1.ans": "4\n",
                     "p/submissions/accepted/a.py": "print(len(input()))\n",
                     "p/submissions/wrong_answer/strips.py": "print(len(input().strip()))\n"})
    assert "4 passed, 0 failed" in grader("regress", "p", cwd=tmp_path, status=0).stdout


def test_a_strict_checker_survives_the_references_trailing_space(tmp_path):
    write(tmp_path, {"input.yaml": "input:\n  - n: 1..5\n", "sol.py": "print(input())\n",
                     "ref.py": "print(input(), '')\n", "broken.py": "raise SystemExit(3)\n",
                     "other.py": "print('printed')\n",
                     "strict.py": "import sys\nsys.exit(3 * (' \\n' in open(sys.argv[3]).read()))"})
    parts = ["--reference", "ref.py", "--input-format", "input.yaml", "--testlib", "--cases", 3]
    grader("check", "sol.py", *parts, "--checker", "strict.py", cwd=tmp_path, status=0)
    said = grader("check", "other.py", *parts, "--checker", "broken.py", cwd=tmp_path, status=3)
    assert "this input:\n  1\nthis output:\n  printed\nand this answer:\n  1" in said.stderr


def test_the_reference_answers_each_input_once(tmp_path):
    log = tmp_path / "log"
    write(tmp_path, {"p/problem.yaml": "", "p/input.yaml": ARRAY, "class/right.py": SUM,
                     "class/also.py": SUM + "\n", "class/capped.py": CAPPED_SUM,
                     "p/reference.py": SUM + f"open('{log}', 'a').write(f'{{a}}\\n')\n"})
    for command in (["check", "class/capped.py", "--cases", 60],
                    ["grade", "class", "--out", "out", "--search-cases", 30]):
        log.write_text("")
        grader(*command, "--problem", "p", "--no-sandbox", cwd=tmp_path)
        asked = log.read_text().splitlines()
        assert len(asked) == len(set(asked)) > 20


def test_a_program_that_always_fails_alike_is_not_run_on_everything(tmp_path):
    write(tmp_path, {"a.py": "input()\nrows = [input() for _ in range(height)]\n"})
    found = report("check", "a.py", "--problem", 13460, cwd=tmp_path, status=1)
    assert found["cases_run"] == 12 and found["counterexamples"][0]["minimal"] == "proven"


def test_cases_are_made_only_when_due(tmp_path):
    write(tmp_path, {"ref.py": SUM, "wrong.py": "print(0)\n", "gen.py":
                     "import sys\nassert int(sys.argv[1]) < 1000\nprint(1)\nprint(sys.argv[2])\n"})
    grader("check", "wrong.py", "--reference", "ref.py", "--generator", "gen.py",
           "--generator-args", "{size:100000}", cwd=tmp_path, status=1)


def test_the_first_failure_is_shown_before_any_time_out_is_waited_for(tmp_path):
    write(tmp_path, {"input.yaml": "input:\n  - n: 1..1000\n", "ref.py": "print(input())\n",
                     "sol.py": "n = int(input())\nwhile n > 500: pass\nprint(n if n > 1 else 0)\n"})
    screen, terminal = pty.openpty()
    # Under this limit, a report that waited for the later cases would never come.
    process = subprocess.Popen(
        [GRADER, "check", "sol.py", "--reference", "ref.py", "--input-format", "input.yaml",
         "--jobs", "1", "--time-limit", "3000"], cwd=tmp_path, stdout=subprocess.DEVNULL,
        stderr=terminal, env=environment(TERM="xterm"))
    os.close(terminal)
    try:
        shown = b""
        while b"expected 1, printed 0" not in shown:
            shown += os.read(screen, 4096)
    finally:
        process.terminate()
        process.wait()
        os.close(screen)
    assert shown.index(b"failed (WA)") < shown.index(b"Found WA at 1 value: 1")


@pytest.mark.skipif(built_with_asan(), reason="ASan holds on to freed memory")
def test_tests_are_not_held_in_memory(tmp_path):
    count = "#include <stdio.h>\nint main() { static char b[3 << 20]; " \
            'printf("%zu", fread(b, 1, sizeof b, stdin)); }'
    write(tmp_path, {"p/problem.yaml": "", "p/reference.c": count, "class/ann.c": count})
    for number in range(80):
        write(tmp_path, {f"p/tests/{number}.in": f"{number:02}" + "7" * 1999998,
                         f"p/tests/{number}.out": "2000000"})
    for _ in ("freezing", "reading the frozen suite"):
        process = subprocess.Popen([GRADER, "grade", "class", "--problem", "p", "--out", "out"],
                                   cwd=tmp_path, env=environment(), stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0 and scores(tmp_path / "out") == {"ann": 100}
        assert usage.ru_maxrss < 100 << 10, "160 MB of tests"
    shutil.rmtree(tmp_path)
