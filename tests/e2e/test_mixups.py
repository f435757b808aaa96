"""A file or an option is never taken for another that merely has its name or its place."""

from harness import grader, report
from problem_files import write

ECHO = "print(input())\n"
SAMPLE = {"1.in": "1\n", "1.out": "1\n"}


def test_a_validator_called_checker_checks_no_output(tmp_path):
    write(tmp_path, {"right.py": ECHO, "checker.py": "raise SystemExit(42)\n", "a.py": "print(2)\n",
                     **{f"samples/{name}": text for name, text in SAMPLE.items()}})
    grader("init", "p", "--tests", "samples", "--reference", "right.py", "--validator",
           "checker.py", cwd=tmp_path, status=0)
    grader("check", "a.py", "--problem", "p", "--cases", 3, cwd=tmp_path, status=1)


def test_another_solution_is_no_standard_module(tmp_path):
    write(tmp_path, {**SAMPLE, "a.py": "from queue import PriorityQueue\n" + ECHO,
                     "queue.py": "def main():\n    print(input())\n\n\n"
                                 "if __name__ == '__main__':\n    main()\n"})
    grader("check", "a.py", cwd=tmp_path, status=0)


def test_one_problem_of_many_has_the_cases_that_were_saved_for_all(tmp_path):
    write(tmp_path, {"problems/s/problem.yaml": "title: Echo\n", "problems/s/reference.py": ECHO,
                     "problems/s/submissions/accepted/one.py": "print(1)\n",
                     **{f"problems/s/samples/{name}": text for name, text in SAMPLE.items()},
                     "cases/s/x.in": "2\n", "cases/s/x.ans": "2\n"})
    for folder in ("problems", "problems/s"):
        grader("regress", folder, "--budget", 0, cwd=tmp_path, status=1)


def test_nearby_samples_are_confirmed_with_the_chosen_comparison(tmp_path):
    write(tmp_path, {"a.py": "input()\nprint('yes')\n", "gen.py": "print(2)\n",
                     "1.in": "1\n", "1.out": "YES\n"})
    found = report("check", "a.py", "--reference", "a.py", "--generator", "gen.py", "--compare",
                   "tokens,ignore-case", "--cases", 3, cwd=tmp_path, status=0)
    assert found["samples"]["total"] == 1


def test_a_tolerance_that_a_testlib_checker_would_not_hear_of_is_refused(tmp_path):
    write(tmp_path, {**SAMPLE, "a.py": ECHO, "check.py": ""})
    done = grader("check", "a.py", "--checker", "check.py", "--testlib", "--tolerance", 0.1,
                  cwd=tmp_path, status=2)
    assert "no tolerance" in done.stderr
