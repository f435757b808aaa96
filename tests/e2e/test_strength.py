"""regress --strength: the wrong edits of a right program that a suite lets through."""

import shutil

from harness import SUBMISSIONS, grader, report
from problem_files import EXAMPLES, write


def gaps_check(problem, *options, status, **more):
    [check] = report("regress", problem, "--strength", "--only", "suite-gaps", *options,
                     status=status, **more)["checks"]
    return check


def test_a_planted_gap_is_found_and_saving_closes_it(tmp_path):
    problem = shutil.copytree(EXAMPLES / "triangle", tmp_path / "triangle")
    write(tmp_path, {"config.yaml": "strength: {edits: 60, cases: 150}\n"})
    gaps = gaps_check(problem, "--save", status=1, cwd=tmp_path)["gaps"]
    [flat] = [gap for gap in gaps if gap["line"] == 8 and gap["input"] == "1 1 2\n"]
    assert (flat["verdict"], flat["expected"]) == ("WA", "no\n")
    assert {gap["input"] for gap in gaps} == {
        file.read_text() for file in (tmp_path / "cases/triangle").glob("*.in")}
    after = gaps_check(problem, status=0, cwd=tmp_path)
    assert after["status"] == "passed" and "gaps" not in after


def test_a_folders_reference_stands_in_for_an_accepted_program(tmp_path):
    write(tmp_path, {"config.yaml": "strength: {edits: 40, cases: 200}\n",
                     "p/problem.yaml": "", "p/tests/1.in": "3\n", "p/tests/2.in": "9\n",
                     "p/validator.py": "exit(42 if input() in list('123456789') else 43)\n",
                     "p/reference.py": "print('big' if int(input()) > 5 else 'small')\n"})
    said = grader("regress", "p", "--strength", cwd=tmp_path, status=1).stdout
    assert "line 1    - print('big' if int(input()) > 5" in said and "gets WA on: 5\n" in said
    (tmp_path / "p/validator.py").unlink()
    assert gaps_check("p", status=0, cwd=tmp_path)["status"] == "skipped"


def test_a_missing_compiler_is_an_error_and_not_a_skip(tmp_path):
    write(tmp_path, {"own.yaml": "languages: {c: {compile: [no-such-cc, '{sources}']}}\n"})
    check = gaps_check(EXAMPLES / "triangle", "--config", "own.yaml", status=3, cwd=tmp_path)
    assert "no-such-cc" in check["message"]


def test_it_stands_beside_the_known_mistakes_of_marble_escape(tmp_path):
    write(tmp_path, {"config.yaml": "strength: {edits: 20, cases: 100}\n",
                     "13459/accepted/a.c": (SUBMISSIONS / "13459/accepted/bitboard.c").read_text()})
    mistakes, edits = report("regress", "13459", "--strength", "--only", "suite-",
                             cwd=tmp_path)["checks"]
    assert "known mistakes" in mistakes["message"] and "edits of a.c" in edits["message"]
