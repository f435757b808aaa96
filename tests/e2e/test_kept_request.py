"""A results folder remembers the whole request, and loses nothing to another one."""

import json
import shutil

import pytest
from classroom import scores, students, write_tree
from course_files import DOUBLE, SMALL_DOUBLE, SQUARE, hand_in, make_problems, mark
from harness import ROOT, grader

WORDY = "print('Twice that is', 2 * int(input()))\n"
FAILS_AT_600 = "n = int(input())\nprint(2 * n * (n != 600))\n"
KEPT = ["--reveal", "verdict", "--compare", "numbers", "--seed", 93, "--config", "weights.yaml",
        "--add-case", "extra.in"]


@pytest.fixture
def school(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_STATE_DIR", str(tmp_path / "state"))
    hand_in(tmp_path / "class", 1, {"ann.py": WORDY, "bo.py": SMALL_DOUBLE, "cy.py": FAILS_AT_600})
    hand_in(tmp_path / "late", 2, {"di.py": DOUBLE})
    return write_tree(make_problems(tmp_path), {
        "p/reference.py": DOUBLE, "extra.in": "600\n",
        "weights.yaml": "grading:\n  minimise_runs: 0\n"
                        "  groups: {samples: {weight: 80}, saved: {weight: 30}}\n"})


def again(folder, *arguments, status=0, out="out", **options):
    return grader("grade", *arguments, "--out", out, cwd=folder, status=status, **options)


def another_user(folder):
    return {"GRADER_STATE_DIR": str(folder / "other/state"),
            "GRADER_CACHE_DIR": str(folder / "other/cache")}


def stored(file):
    return json.loads(file.read_text())


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_late_work_needs_only_the_folder(school):
    mark(school, "class", *KEPT)
    first = {"ann": 100, "bo": 62.5, "cy": 85}
    assert scores(school / "out") == first
    page = (school / "out/feedback/cy.html").read_text()
    (school / "extra.in").unlink()
    assert "Changed" not in again(school / "late", ".", "--each", "class", out="../out").stderr
    assert scores(school / "out") == {**first, "di": 100}
    assert stored(school / "out/results.json")["run"]["reveal"] == "verdict"
    assert stored(school / "out/suite/p.json")["seed"] == 93
    assert (school / "out/feedback/cy.html").read_text() == page


@pytest.mark.parametrize("problem", [[], ["--problem", "p"]], ids=["alone", "problem"])
def test_a_regrade_keeps_the_reveal_and_the_comparison(school, problem):
    mark(school, "class", "--reveal", "verdict", "--compare", "numbers")
    again(school, "late", *problem)
    assert scores(school / "out") == {"ann": 100, "bo": 55, "cy": 100, "di": 100}
    assert stored(school / "out/results.json")["run"]["reveal"] == "verdict"


def test_a_kept_assignment_keeps_its_weights(school):
    write_tree(school, {"week.yaml": "max_score: 40\nproblems: {p: 3, q: 1}\n"})
    mark(school, "class", "--assignment", "week.yaml", problems="")
    again(school, "late")
    assert scores(school / "out")["di"] == 30


@pytest.mark.parametrize("option, before, after", [
    ("--reveal", "verdict", "input"), ("--compare", "numbers", "tokens"),
    ("--hidden-cases", "hide", "show"), ("--time-limit", "3", "4")])
def test_an_option_that_changes_the_request_says_so_once(school, option, before, after):
    mark(school, "late", option, before)
    assert option not in again(school, option, before).stderr
    said, = (line for line in again(school, option, after).stderr.splitlines() if option in line)
    assert before in said and after in said
    assert option not in again(school, option, after).stderr


def test_forgotten_options_return_to_their_defaults(school):
    mark(school, "class", "--reveal", "verdict", "--compare", "numbers", "--config", "weights.yaml")
    for arguments in (["--forget-options"], []):
        again(school, *arguments)
        assert scores(school / "out") == {"ann": 0, "bo": 55, "cy": 100}
        assert stored(school / "out/results.json")["run"]["reveal"] == "diagnosis"


def test_refreezing_keeps_the_seed_and_the_added_cases(school):
    write_tree(school, {"p/input.yaml": "input:\n  - n: 1..1000\n"})
    mark(school, "class", "--seed", 93, "--add-case", "extra.in")
    before, marks = stored(school / "out/suite/p.json"), scores(school / "out")
    again(school, "--refreeze")
    after = stored(school / "out/suite/p.json")
    assert after["seed"] == 93
    assert [case["input"] for case in after["cases"] if case["group"] == "saved"] == ["600\n"]
    assert (sorted(case["input"] for case in after["cases"])
            == sorted(case["input"] for case in before["cases"]))
    assert scores(school / "out") == marks and marks["cy"] < 100


def test_kept_commands_run_only_for_a_user_who_named_them(school):
    write_tree(school, {"tools.yaml": "languages: {python: {probe: ''}}\n"})
    mark(school, "class", "--config", "tools.yaml")
    again(school)
    other = {"env": another_user(school)}
    assert "--config" in again(school, "late", status=2, **other).stderr
    assert "di" not in scores(school / "out")
    again(school, "--config", "tools.yaml", **other)
    again(school, "late", **other)
    assert scores(school / "out")["di"] == 100


def test_a_kept_configuration_without_commands_serves_anyone(school):
    mark(school, "class", *KEPT)
    again(school, "late", env=another_user(school))
    assert scores(school / "out")["bo"] == 62.5


def test_there_is_no_default_problem(school):
    assert "--problem" in again(school, "class", status=2).stderr
    assert not list(school.glob("out/*.csv")) and not (school / "out/results.json").exists()


@pytest.mark.parametrize("arguments", [
    ["next", "--problem", "q"], ["next", "--assignment", "next.yaml"],
    ["class/ann.py", "--problem", "p", "--gradescope", "scope.json"]],
    ids=["problem", "assignment", "gradescope"])
def test_another_use_of_a_classs_folder_is_refused(school, arguments):
    write_tree(school, {"next/ann.py": SQUARE, "next/ed.py": SQUARE, "next.yaml": "problems: [q]\n",
                        "decided.csv": "student,score\nann,35\n"})
    mark(school, "class", "--adjustments", "decided.csv")
    before = contents(school / "out")
    assert "--out" in again(school, *arguments, status=2).stderr
    assert contents(school / "out") == before
    assert not (school / "scope.json").exists()


def merge(school, *options, status=0):
    for shard in (1, 2):
        shutil.rmtree(school / f"shard{shard}", ignore_errors=True)
        mark(school, "class", "--adjustments", "decided.csv", "--shard", f"{shard}/2", *options,
             out=f"shard{shard}")
    return grader("merge", "shard1", "shard2", "--out", "out", cwd=school, status=status)


@pytest.mark.parametrize("option, file, named", [
    ("--add-case", "extra.in", "added/p/"), ("--roster", "roster.csv", "the roster")])
def test_merge_refuses_to_lose_what_only_the_results_were_given(school, option, file, named):
    hand_in(school, 1, {"decided.csv": "student,score\nann,35\n",
                        "roster.csv": "name\nann\nbo\ncy\ned\n"})
    merge(school)
    again(school, option, file)
    before, marks = contents(school / "out"), scores(school / "out")
    assert named in merge(school, status=2).stderr
    assert contents(school / "out") == before
    merge(school, option, file)
    assert scores(school / "out") == marks


def test_shards_that_start_as_copies_of_the_results_can_be_merged(school):
    hand_in(school, 1, {"decided.csv": "student,score\nann,35\n"})
    merge(school)
    again(school, "late", "--add-case", "extra.in")
    marks = scores(school / "out")
    assert "Copy all of it" in merge(school, status=2).stderr
    for shard in (1, 2):
        shutil.copytree(school / "out", school / f"shard{shard}", dirs_exist_ok=True)
        again(school, "--shard", f"{shard}/2", out=f"shard{shard}")
    grader("merge", "shard1", "shard2", "--out", "out", cwd=school, status=0)
    assert scores(school / "out") == marks and marks["di"] == 100


def test_merge_keeps_a_score_that_was_written_into_the_results(school):
    hand_in(school, 1, {"decided.csv": "student,score\nann,35\n"})
    merge(school)
    write_tree(school, {"out/adjustments.csv": "student,score\nann,35\nbo,64\n"})
    again(school)
    merge(school)
    assert scores(school / "out") == {"ann": 35, "bo": 64, "cy": 100}
    assert "bo,64" in (school / "out/adjustments.csv").read_text()


def test_a_term_that_an_earlier_release_kept_opens_whole(tmp_path):
    term = shutil.copytree(ROOT / "tests/fixtures/0407e41/term", tmp_path / "term")
    out = term / "results"
    before, cases = scores(out), stored(out / "suite/double.json")["cases"]
    code = set(contents(out / "hand-ins").values()) - {(out / "hand-ins/index.json").read_bytes()}
    assert stored(out / "hand-ins/index.json")["format"] == 1
    for arguments in (["--assignment", "assignment.yaml"], []):
        done = again(term, *arguments, out="results", status=None)
        assert done.returncode in (0, 4), done.stderr
        after = students(out)
        held = {name for name, each in after.items() if each["status"] == "held"}
        assert done.returncode == (4 if held else 0)
        assert {name: each["provisional_score" if name in held else "score"]
                for name, each in after.items()} == before
        # This work came by mail, so no platform says when.
        assert held == {"Student I"}
        assert stored(out / "hand-ins/index.json")["format"] == 2
        assert code <= set(contents(out / "hand-ins").values())
        assert stored(out / "results.json")["run"]["reveal"] == "verdict"
        suite = stored(out / "suite/double.json")
        assert suite["seed"] == 7
        assert [case["input"] for case in suite["cases"]] == [case["input"] for case in cases]
