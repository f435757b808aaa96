"""From a teacher's tests to marks: what init makes public, and what a guess may do."""

import random

import pytest

from classroom import students
from harness import grader, report
from problem_files import ARRAY, READ, SUM, notes, write

OLD_MARK = "# Inferred from the samples. Check each guess against the statement.\r\n"
MARKS = ["guessed: true\n", OLD_MARK, "\ufeff" + OLD_MARK]
# Wrong when some number is 3, which no stored case has.
SKIPS_THREE = READ + "print(sum(x for x in a if x != 3))\n"
SMALL = "input:\n  - n: 1..3\n  - a: {array: n, of: 1..4}\n"


def cases(arrays):
    files = {}
    for name, numbers in arrays.items():
        files[f"{name}.in"] = f"{len(numbers)}\n{' '.join(map(str, numbers))}\n"
        files[f"{name}.out"] = f"{sum(numbers)}\n"
    return files


def init(folder, files, *options):
    write(folder, {"ref.py": SUM, **files})
    return grader("init", "p", "--reference", "ref.py", *options, cwd=folder, status=0).stdout


def grade(folder, programs, *options, search=0, status=0):
    write(folder, {"config.yaml": "grading: {minimise_runs: 0}"})
    write(folder / "class", programs)
    return grader("grade", "class", "--each", "class", "--problem", "p", "--out", "out",
                  "--search-cases", search, *options, cwd=folder, status=status).stderr


def inputs(folder):
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*.in"))


def problem(folder, description, settings="", reference=SUM):
    write(folder / "p", {"problem.yaml": settings, "reference.py": reference,
                         "input.yaml": description,
                         **cases({"samples/1": [1, 2], "tests/1": [4, 1, 2]})})


@pytest.mark.parametrize("given", ["tests", "examples"])
def test_the_teachers_tests_count_case_by_case(tmp_path, given):
    init(tmp_path, cases({f"{given}/{n}": [n, 1] for n in range(1, 5)}), "--tests", given)
    grade(tmp_path, {"ann.py": SKIPS_THREE})
    assert students(tmp_path / "out")["ann"]["score"] == 75


@pytest.mark.parametrize("given, case, public", [
    ("t", "1", False), ("t", "sample/1", True), ("t", "Example_2", True), ("t", "예제1", True),
    ("samples", "1", True), ("./samples/", "1", True), ("examples", "secret/1", False),
    ("t", "counterexample", False), ("examples/week5/t", "1", False)])
def test_only_a_case_that_is_called_a_sample_is_public(tmp_path, given, case, public):
    said = init(tmp_path, cases({f"{given}/{case}": [1, 2]}), "--tests", given)
    assert inputs(tmp_path / "p") == ["samples/1.in" if public else f"tests/{case}.in"]
    assert ("Hidden, in p/tests/: none" if public else "Public, in p/samples/: none") in said
    assert f"{case}.in)" in said and "move a case" in said


@pytest.mark.parametrize("place, kept", [
    (".", "samples/1.in"), ("samples", "samples/1.in"), ("tests", "tests/7.in")])
def test_cases_near_the_reference_are_public_unless_they_are_tests(tmp_path, place, kept):
    init(tmp_path, cases({f"{place}/7": [1, 2]}))
    assert inputs(tmp_path / "p") == [kept]


def test_tests_may_already_lie_in_the_folder(tmp_path):
    init(tmp_path, cases({"p/tests/1": [1, 2]}), "--tests", "p/tests")
    assert inputs(tmp_path / "p") == ["tests/1.in"]


def test_subfolders_can_become_groups(tmp_path):
    init(tmp_path, cases({"t/small/1": [1, 2], "t/large/1": [3, 9, 5]}), "--tests", "t")
    with (tmp_path / "p/problem.yaml").open("a") as settings:
        settings.write("groups: {small: 40, large: 60}\n")
    grade(tmp_path, {"ann.py": SKIPS_THREE})
    assert students(tmp_path / "out")["ann"]["score"] == 40


def test_a_kit_has_no_hidden_test_and_nothing_guessed(tmp_path):
    init(tmp_path, cases({"t/sample/1": [1, 2], "t/secret/1": [7001, 13]}), "--tests", "t")
    said = grader("kit", "p", "--out", "kit", cwd=tmp_path, status=0).stderr
    assert "No practice cases" in said and inputs(tmp_path / "kit") == ["samples/1.in"]
    assert not any("7001" in file.read_text() for file in (tmp_path / "kit").rglob("*.*"))


@pytest.mark.parametrize("mark", MARKS)
def test_a_guess_flags_a_program_and_counts_only_once_confirmed(tmp_path, mark):
    problem(tmp_path, mark + SMALL, "groups: {generated: 50, largest: 10}\n")
    said = grade(tmp_path, {"ann.py": SKIPS_THREE}, search=40)
    assert "input.yaml is an unconfirmed guess" in said and "--refreeze" in said
    ann = students(tmp_path / "out")["ann"]
    assert ann["score"] == 100 and ann["failed_beyond_suite"]
    problem(tmp_path, SMALL)
    assert "guess" not in grade(tmp_path, {}, "--refreeze")
    assert students(tmp_path / "out")["ann"]["score"] < 100


def test_a_guess_rejects_no_stored_case_and_a_description_shares_the_blame(tmp_path):
    narrow = SMALL.replace("1..4", "1..2")
    problem(tmp_path, narrow)
    said = grade(tmp_path, {"ann.py": SUM}, status=3)
    assert "tests/1" in said and "Either p/input.yaml is too strict" in said
    problem(tmp_path, MARKS[0] + narrow)
    grade(tmp_path, {})
    assert students(tmp_path / "out")["ann"]["score"] == 100


def test_a_guessed_input_that_breaks_the_reference_is_discarded(tmp_path):
    problem(tmp_path, MARKS[0] + SMALL, reference=READ + "assert 3 not in a\nprint(sum(a))\n")
    write(tmp_path, {"sol.py": SKIPS_THREE})
    found = report("check", "sol.py", "--problem", "p", "--cases", 80, cwd=tmp_path, status=0)
    assert "inputs-discarded" in notes(found)


def test_a_guess_does_not_hold_a_generator_back(tmp_path):
    problem(tmp_path, MARKS[0] + SMALL)
    write(tmp_path, {"p/generator.py": "print('1\\n50')\n"})
    assert "1\n50\n" in grader("gen", "--problem", "p", "--cases", 3, cwd=tmp_path, status=0).stdout


def test_gen_says_that_its_inputs_are_guessed(tmp_path):
    write(tmp_path, {"ref.py": SUM, "input.yaml": MARKS[0] + ARRAY})
    done = grader("gen", "--reference", "ref.py", "--input-format", "input.yaml", cwd=tmp_path,
                  status=0)
    assert done.stdout and "come from a guess" in done.stderr


@pytest.mark.parametrize("lengths", [[2, 3, 20000], [n % 40 + 1 for n in range(200)]],
                         ids=["large", "many"])
def test_the_guess_accepts_every_test(tmp_path, lengths):
    draw = random.Random(1)
    init(tmp_path, cases({f"t/{n}": [draw.randint(1, 10**6) for _ in range(length)]
                          for n, length in enumerate(lengths)}), "--tests", "t")
    description = tmp_path / "p/input.yaml"
    description.write_text(description.read_text().split("\n", 1)[1])
    grader("gen", "--problem", "p", "--cases", len(lengths), cwd=tmp_path, status=0)
