"""The example problems, `grader init`, and problems that have an input description."""

import json
import random

import pytest

from harness import SUBMISSIONS, grader, report
from problem_files import ARRAY, CAPPED_SUM, EXAMPLES, READ, SUM, smallest, write

KNOWN_MINIMA = {
    "guess-number/counts_up.py": "11 11\n",
    "guess-number/keeps_the_guess.c": "2 2\n",
    "islands/diagonals.py": "2 2\n.#\n#.\n",
    "islands/wraps_round.py": "1 3\n#.#\n",
    "max-subarray/allows_empty.py": "1\n-1\n",
    "max-subarray/overflow.cpp": "3\n147483648 1000000000 1000000000\n",
    "mean/two_places.py": "3\n0 0 1\n",
    "mean/whole_division.py": "2\n0 1\n",
    "pair-sum/same_number_twice.py": "2 2\n1 2\n",
    "pair-sum/skips_equal_values.py": "2 2\n1 1\n",
    "tree-diameter/bends_at_root.py": "6\n1 2\n2 3\n2 4\n3 5\n4 6\n",
    "tree-diameter/from_node_one.py": "3\n1 2\n1 3\n",
}
BOARD = """input:
  - n m: 3..10
  - board:
      grid: n x m
      alphabet: ".#"
      border: "#"
      exactly: {R: 1, B: 1, O: 1}
"""


def programs(category):
    found = sorted(EXAMPLES.glob(f"*/submissions/{category}/*"))
    return {f"{path.parents[2].name}/{path.name}": path for path in found}


@pytest.mark.parametrize("name", programs("wrong_answer"))
def test_wrong_program_gets_the_known_minimum(name):
    found = report("check", programs("wrong_answer")[name], "--cases", 26, status=1)
    assert smallest(found) == KNOWN_MINIMA[name]
    assert found["counterexamples"][0]["minimal"] != "budget"


@pytest.mark.parametrize("name", programs("accepted"))
def test_right_program_passes(name):
    assert report("check", programs("accepted")[name], "--cases", 50, status=0)["cases_run"] == 50


def test_marble_escape_as_a_description(tmp_path):
    write(tmp_path, {"board.yaml": BOARD})
    folder = SUBMISSIONS / "13459"
    found = report("check", folder / "wrong_answer/fails_at_29_percent.py", "--cases", 4200,
                   "--reference", folder / "accepted/bitboard.c",
                   "--input-format", tmp_path / "board.yaml", status=1)
    rows, columns = map(int, smallest(found).split()[:2])
    assert rows * columns == 20
    assert (found["counterexamples"][0]["expected"], found["counterexamples"][0]["actual"]) == (
        "1\n", "0\n")


def test_three_numbers_among_100000_take_at_most_500_runs(tmp_path):
    rng = random.Random(1)
    numbers = [rng.randint(1, 10**8) for _ in range(100_000)]
    numbers[11_111], numbers[52_345], numbers[97_003] = 923_456_789, 987_654_321, 955_555_555
    write(tmp_path, {
        "input.yaml": "input:\n  - n: 1..10^5\n  - a: {array: n, of: 1..10^9}\n",
        "right.py": "print(0)\n",
        "wrong.py": READ + "print(int(sum(x > 9 * 10**8 for x in a) >= 3))\n",
        "config.yaml": "search: {minimise_seconds: 500}\n",
        "big.in": f"100000\n{' '.join(map(str, numbers))}\n"})
    found = report("shrink", "wrong.py", "big.in", "--reference", "right.py",
                   "--input-format", "input.yaml", cwd=tmp_path, status=1)
    assert smallest(found) == "3\n900000001 900000001 900000001\n"
    assert found["cases_run"] + found["other_runs"] <= 500


@pytest.fixture
def week(tmp_path):
    grader("init", tmp_path / "week5", status=0)
    write(tmp_path, {"right.py": SUM, "wrong.py": CAPPED_SUM})
    return write(tmp_path / "week5", {"input.yaml": ARRAY})


def test_init_writes_a_working_problem_and_overwrites_nothing(tmp_path):
    grader("init", tmp_path, status=0)
    assert grader("solve", "--problem", tmp_path, stdin="2\n-5 1\n", status=0).stdout == "-4\n"
    write(tmp_path, {"input.yaml": ARRAY})
    assert "already exists" in grader("init", tmp_path, status=2).stderr
    assert (tmp_path / "input.yaml").read_text() == ARRAY


def test_the_commented_parts_of_the_starter_description_are_valid(tmp_path):
    grader("init", tmp_path, status=0)
    description = (tmp_path / "input.yaml").read_text().replace("\n#  ", "\n  ")
    write(tmp_path, {"input.yaml": description})
    text = "1\n5\n1 1\nab\n1\nS\n0\n1\nadd 1\n"
    assert grader("solve", "--problem", tmp_path, stdin=text, status=0).stdout == "5\n"


def test_stress_on_a_folder(week):
    found = report("stress", week.parent / "wrong.py", "--problem", week, "--cases", 20, status=1)
    assert smallest(found) == "1\n7\n"


def test_grade_on_a_folder(week, tmp_path):
    write(tmp_path, {"class/right.py": SUM, "class/wrong.py": CAPPED_SUM})
    write(tmp_path, {"config.yaml": "grading: {search_cases: 5}\n"})
    grader("grade", "class", "--problem", week, "--out", "marks", cwd=tmp_path, status=0)
    right, wrong = json.loads((tmp_path / "marks/results.json").read_text())["students"]
    assert right["score"] == right["max_score"] > wrong["score"] > 0


def test_regress_on_a_folder(week):
    write(week, {"submissions/accepted/a.py": SUM, "submissions/wrong_answer/b.py": CAPPED_SUM})
    grader("regress", week, "--cases", 12, cwd=week.parent, status=0)
    write(week, {"submissions/accepted/a.py": CAPPED_SUM})
    grader("regress", week, "--cases", 12, cwd=week.parent, status=1)


def test_a_pasted_input_reaches_programs_clean(week):
    write(week, {"reference.py": "import sys\nprint(ascii(sys.stdin.buffer.read()))\n"})
    pasted = "\ufeff\r\n 2 \r\n\r\n1\u00a0 \t2  \r\n\r\n"
    assert grader("solve", "--problem", week, stdin=pasted).stdout == "b'2\\n1 2\\n'\n"


@pytest.mark.parametrize("files, status, message", [
    ({"problem.yaml": "title: x\nlimts: {}\n"}, 2, "2:1: limts: unknown key; did you mean 'limits"),
    ({"problem.yaml": "limits: {time: fast}\n"}, 2, "time: expected a number"),
    ({"problem.yaml": "reference: referense.py\n"}, 2, "did you mean 'reference.py'?"),
    ({"problem.yaml": "format: 2\n"}, 2, "newer format"),
    ({"reference.cpp": ""}, 2, "could be the reference"),
    ({"input.yaml": "input:\n  - n: 1..9\n  - a: {array: m, of: 1..9}\n"}, 2, "input.yaml:3:"),
    ({"samples/2.out": "1\n"}, 2, "no .in file"),
    ({"samples/2.in": "2\n1 100\n"}, 3, "2.in:2:3: a: expected a whole number from 1 to 99"),
])
def test_mistakes_in_a_folder_are_named(week, files, status, message):
    write(week, files)
    done = grader("check", week.parent / "right.py", "--problem", week, status=status)
    assert message in done.stderr
