"""Problem folders in testcase.ac's layout."""

from harness import grader, report
from problem_files import notes, smallest, write

ADD = "a, b = map(int, input().split())\nprint(a + b)\n"
# They follow testlib's protocol without its header.
VALIDATOR = """#include <cstdio>
int main() { int a, b; return scanf("%d %d", &a, &b) != 2 || a < 1 || b < 1; }
"""
CHECKER = """#include <cstdio>
int main(int, char** v) { int x; return fscanf(fopen(v[2], "r"), "%d", &x) != 1 || x < 0; }
"""
FOLDER = {
    "metadata.yaml": 'title: "Two numbers"\ntimeLimitMs: 1500\nmemoryLimitMb: 128\nauthors: {}\n',
    "correct_a.py": ADD, "correct_b.py": ADD, "correct_c.unknown": "",
    "rejected_big.py": "a, b = map(int, input().split())\nprint(min(a, 50) + b)\n",
    "generator_a.py": "import sys\nprint(7, int(sys.argv[1]) % 9 + 1)\n",
    "generator_b.py": "import sys\nprint(8, int(sys.argv[1]) % 9 + 1)\n",
    "singlegen_big.py": "print(99, 1)\n", "singlegen_big.py.out": "100\n",
    "sample_2.in": "1 2\n", "sample_2.out": "3\n", "sample_10.in": "2 2\n", "stray.out": "",
    "additional_1.in": "3 2\n", "testcase_1.in.txt": "4 2\n", "testcase_1.out.txt": "06\n",
    "testcase_old.txt": "5 2", "validator.cpp": VALIDATOR}
AGREEING = {**FOLDER, "testcase_1.out.txt": "6\n"}


def test_every_kind_of_case_is_in_the_suite(tmp_path):
    write(tmp_path / "p", FOLDER)
    done = grader("gen", "--problem", "p", "--cases", 12, "--out", "made", cwd=tmp_path, status=0)
    inputs = [file.read_text() for file in sorted(tmp_path.glob("made/*.in"))]
    assert inputs[:6] == ["1 2\n", "2 2\n", "3 2\n", "4 2\n", "5 2\n", "99 1\n"]
    assert {made[0] for made in inputs[6:]} == {"7", "8"}
    assert len(list(tmp_path.glob("made/*-samples.in"))) == 2
    assert (tmp_path / "made/04-tests.ans").read_text() == "06\n"
    assert "Not used: p/correct_c.unknown, p/stray.out\n" in done.stderr


def test_a_failure_is_minimised_within_the_validator(tmp_path):
    write(tmp_path, AGREEING)
    found = report("check", "rejected_big.py", "--cases", 8, cwd=tmp_path, status=1)
    assert smallest(found) == "51 1\n" and "Two numbers" in str(found)


def test_regress_holds_the_programs_to_their_names(tmp_path):
    write(tmp_path, AGREEING)
    grader("regress", "--cases", 6, cwd=tmp_path, status=0)
    write(tmp_path, {"rejected_big.py": ADD})
    assert "rejected_big.py" in grader("regress", "--cases", 6, cwd=tmp_path, status=1).stdout


def test_the_checker_is_used_and_its_absence_is_told(tmp_path):
    write(tmp_path, {**AGREEING, "metadata.yaml": "isSpecialJudge: true\n", "any.py": "print(0)\n"})
    assert "no-checker" in notes(report("check", "any.py", "--cases", 2, cwd=tmp_path, status=1))
    write(tmp_path, {"checker.cpp": CHECKER})
    grader("check", "any.py", "--cases", 2, cwd=tmp_path, status=0)


def test_an_output_only_problem_has_one_empty_input(tmp_path):
    write(tmp_path, {"metadata.yaml": "outputOnly: true\n", "correct.py": "print('hi')\n",
                     "wrong.py": "print('Hi')\n"})
    grader("check", "correct.py", cwd=tmp_path, status=0)
    assert smallest(report("check", "wrong.py", cwd=tmp_path, status=1)) == ""


def test_a_folder_with_no_correct_program_says_so(tmp_path):
    write(tmp_path, {"metadata.yaml": "", "validator.cpp": VALIDATOR})
    assert "no correct_* program" in grader("gen", "--problem", tmp_path, status=2).stderr
