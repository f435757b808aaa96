"""Scores, regrades, shards and the files for gradebooks."""

import csv
import json
import shutil
import subprocess
import time

import pytest
from classroom import (ALLOWS_ELEVEN, ALWAYS_ONE, BOARDS, RIGHT, freeze, grade, remarks, scores,
                       students, write_tree)
from harness import GRADER, ROOT, environment, grader
from problem_files import SUM

CLASS = {"ann.py": RIGHT, "bo.py": ALLOWS_ELEVEN, "cy.py": ALWAYS_ONE, "di.py": "def ("}
SCORES = {"ann": 100, "bo": 63.64, "cy": 40.91, "di": 0}


@pytest.fixture
def school(tmp_path):
    write_tree(tmp_path / "class", CLASS)
    return tmp_path


def rows(file):
    return list(csv.reader(file.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("problem, groups, shares", [
    (13460, "{}", dict(samples=10, basics=25, collisions=25, limit=20, large=20)),
    (13460, "{large: {weight: 120}, samples: {weight: 10}, basics: {rule: all-or-nothing}}",
     dict(samples=5, basics=12.5, collisions=12.5, limit=10, large=60)),
    (13460, "{extra: {weight: 9, rule: proportional}, limit: {weight: 0}}",
     dict(samples=12.5, basics=31.25, collisions=31.25, limit=0, large=25)),
    ("sum", "{limit: {weight: 40}}", dict(samples=10, tests=90)),
    ("sum", "{tests: {weight: 30, rule: proportional}}", dict(samples=25, tests=75))])
def test_configured_groups_override_a_problems_own(tmp_path, problem, groups, shares):
    write_tree(tmp_path, {"class/ann.py": "def (", "sum/reference.py": SUM,
                          "sum/samples/1.in": "1\n1\n", "sum/tests/1.in": "1\n2\n",
                          "sum/problem.yaml": "title: Sum",
                          "config.yaml": f"grading: {{groups: {groups}}}"})
    grader("grade", "class", "--problem", problem, "--out", "out", cwd=tmp_path, status=0)
    result = students(tmp_path / "out")["ann"]
    assert result["max_score"] == 100
    assert [(each["name"], each["max_score"]) for each in result["groups"]] == [*shares.items()]


def test_a_new_group_needs_both_a_weight_and_a_rule(school):
    write_tree(school, {"config.yaml": "grading: {groups: {limits: {weight: 5}}}"})
    assert "rule" in grade(school, "class", status=2).stderr


def test_the_built_in_suite_tells_right_from_wrong_and_is_frozen(tmp_path):
    write_tree(tmp_path, {"class/ann.py": RIGHT, "class/bo.py": ALLOWS_ELEVEN})
    command = ["grade", "class", "--problem", 13460, "--out", "out", "--search-cases", 0]
    grader(*command, "--seed", 7, cwd=tmp_path, status=0)
    found = students(tmp_path / "out")
    assert found["ann"]["score"] == 100
    lost = [group["name"] for group in found["bo"]["groups"] if group["passed"] < group["total"]]
    assert "limit" in lost and "samples" not in lost
    assert found["bo"]["counterexamples"][0]["mistakes"] == ["allows-11-tilts"]

    write_tree(tmp_path, {"cases/13460/new.in": BOARDS[0][1]})
    assert "0 had to be run" in grader(*command, "--case-dir", "cases", cwd=tmp_path).stderr
    assert students(tmp_path / "out") == found
    assert "--refreeze" in grader(*command, "--seed", 8, cwd=tmp_path, status=2).stderr


def test_a_regrade_runs_only_what_changed(school):
    grade(school, "class", "--jobs", 3)
    assert scores(school / "out") == SCORES
    write_tree(school, {"class/cy.py": RIGHT,
                        "config.yaml": "grading: {minimise_runs: 5, max_score: 55}"})
    (school / "class/di.py").unlink()
    assert "1 had to be run" in grade(school, "class", "--drop-missing").stderr
    assert scores(school / "out") == {"ann": 55, "bo": 35, "cy": 55}
    assert not (school / "out/feedback/di.html").exists()


def test_three_merged_shards_equal_one_run(school):
    for shard in (1, 2, 3):
        grade(school, "class", "--shard", f"{shard}/3", "--jobs", 1, out=f"s{shard}")
    grader("merge", "s3", "s1", "s2", "--out", "merged", cwd=school, status=0)
    grade(school, "class")
    assert scores(school / "merged") == SCORES
    assert (school / "merged/grades.csv").read_bytes() == (school / "out/grades.csv").read_bytes()
    assert "0 had to be run" in grade(school, "class", out="merged").stderr

    def refusal(*shards):
        return grader("merge", *shards, "--out", "bad", cwd=school, status=2).stderr

    assert "missing shards: 2/3" in refusal("s1", "s3")
    assert "1/3 is given twice" in refusal("s1", "s1", "s2", "s3")
    write_tree(school, {"class/ann.py": ALWAYS_ONE})
    grade(school, "class", "--shard", "2/3", out="s2")
    assert "differ in the students or their files" in refusal("s1", "s2", "s3")
    write_tree(school, {"s2/results.json": '{"format": 2}'})
    assert "newer grader" in refusal("s1", "s2", "s3")


def test_a_killed_run_resumes(school):
    write_tree(school, {"class/ed.py": "import time\ntime.sleep(0.5)\n" + RIGHT,
                        "config.yaml": "grading: {minimise_runs: 5}"})
    freeze(school / "out")
    with subprocess.Popen([GRADER, "grade", "class", "--problem", "13460", "--out", "out", "--jobs",
                           "1", "--search-cases", "0"], cwd=school, env=environment()) as first:
        while len(list(school.glob("out/records/*.json"))) < 2:
            assert first.poll() is None
            time.sleep(0.01)
        first.kill()
    assert not (school / "out/results.json").exists()
    left = 5 - len(list(school.glob("out/records/*.json")))
    assert f"{left} had to be run" in grade(school, "class").stderr
    assert scores(school / "out") == {**SCORES, "ed": 100}


def test_a_failure_beyond_the_suite_costs_nothing_until_it_is_added(tmp_path):
    write_tree(tmp_path, {"class/ann.py": RIGHT, "class/cy.py": ALWAYS_ONE})
    freeze(tmp_path / "out", BOARDS[:2])
    printed = grade(tmp_path, "class", search=20).stdout
    assert scores(tmp_path / "out") == {"ann": 100, "cy": 100}
    assert students(tmp_path / "out")["cy"]["failed_beyond_suite"]
    board = printed.split("--add-case ")[1].split()[0]
    grade(tmp_path, "class", "--add-case", board)
    assert scores(tmp_path / "out") == {"ann": 100, "cy": 77.78}


def test_time_outs_end_their_own_group_and_penalties_apply(tmp_path):
    write_tree(tmp_path, {
        "class/ann.py": "while True: pass", "class/bo.py": "print('debug: start')\n" + RIGHT,
        "class/cy.py": "import sys\nsys.stdin = open('input.txt')\n" + RIGHT,
        "config.yaml": "grading: {minimise_runs: 0, "
                       "penalties: {debug-output: 20, needs-input-txt: 50}}"})
    grade(tmp_path, "class", "--time-limit", 0.3)
    found = students(tmp_path / "out")
    assert scores(tmp_path / "out") == {"ann": 0, "bo": 80, "cy": 50}
    assert (found["ann"]["verdict"], found["ann"]["cases_run"]) == ("TLE", 4)
    assert "50%" in remarks(found["cy"])["penalty"]


def test_a_judge_error_is_not_a_zero(school):
    write_tree(school, {
        "class/ed.cpp": "int main() {}",
        "config.yaml": "grading: {minimise_runs: 0}\nlanguages: {cpp: {compile: [no-such-tool]}}"})
    grade(school, "class", "--config", "config.yaml", status=3)
    assert scores(school / "out") == {**SCORES, "ed": None}
    assert rows(school / "out/grades.csv")[-1][:6] == ["ed", "", "", "", "100", "judge error"]
    assert "ed" not in [row[0] for row in rows(school / "out/canvas.csv")]


def test_an_assignment_gives_one_row_for_all_its_problems(tmp_path):
    write_tree(tmp_path, {
        "week.yaml": "problems:\n  13459: {weight: 1, files: easy.*}\n  13460: 3\n",
        "class/ann_13460.py": RIGHT, "class/bo/13460.py": RIGHT,
        "class/bo/easy.py": RIGHT.replace("print(bfs())", "print(int(bfs() > 0))")})
    grade(tmp_path, "class", problem=("--assignment", "week.yaml"))
    assert scores(tmp_path / "out") == {"ann": 75, "bo": 100}
    assert len(rows(tmp_path / "out/grades.csv")) == 3


def test_an_outside_problem_is_graded(tmp_path):
    write_tree(tmp_path, {
        "sum/problem.yaml": "name: Sum\n", "class/ann.py": "print(sum(map(int, input().split())))",
        "sum/submissions/accepted/a.py": "print(sum(map(int, input().split())))",
        "class/bo.py": "print(3)", "sum/data/sample/1.in": "1 2\n", "sum/data/sample/1.ans": "3\n",
        "sum/data/secret/1.in": "2 2\n", "sum/data/secret/1.ans": "4\n"})
    grade(tmp_path, "class", problem=("--problem", "sum"))
    assert scores(tmp_path / "out") == {"ann": 100, "bo": 10}


def test_spreadsheets_get_korean_and_no_formulas(tmp_path):
    write_tree(tmp_path / "class", {"=1+1.py": RIGHT, "김철수_42_7_a.py": RIGHT})
    grade(tmp_path, "class")
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row[0] for row in rows(tmp_path / "out/grades.csv")] == ["name", "'=1+1", "김철수"]
    assert rows(tmp_path / "out/canvas.csv")[-1] == ["김철수", "42", "", "", "", "100"]


def test_a_moodle_worksheet_is_filled_in_on_its_own_scale(tmp_path):
    header = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)"
    write_tree(tmp_path, {
        "class/Ann Lee_12_assignsubmission_file/a.py": RIGHT,
        "sheet.csv": f"{header}\nParticipant 11,Ann Lee,,20.00,-\nParticipant 12,Ann Lee,,20.00,-"})
    grade(tmp_path, "class", "--roster", "sheet.csv")
    assert rows(tmp_path / "out/moodle.csv") == [
        header.split(","), ["Participant 11", "Ann Lee", "0", "20.00", "-"],
        ["Participant 12", "Ann Lee", "20", "20.00", "-"]]


@pytest.mark.parametrize("reveal", ["verdict", "input", "diagnosis"])
def test_gradescopes_autograder_reveals_what_is_allowed(tmp_path, reveal):
    source = shutil.copytree(ROOT / "integrations/gradescope", tmp_path / "source")
    freeze(source)
    write_tree(tmp_path, {
        "submission/mine.py": ALLOWS_ELEVEN,
        "source/config.yaml": f"grading: {{reveal: {reveal}, minimise_runs: 0}}"})
    installed = environment(PATH=f"{GRADER.parent}:{environment()['PATH']}")
    subprocess.run([source / "run_autograder"], cwd=tmp_path, env=installed, check=True)
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert results["score"] == SCORES["bo"]
    assert [test.get("score") for test in results["tests"]] == [None, 18.18, 45.45, 0]
    feedback = results["tests"][0]["output"]
    assert ("#####" in feedback) == (reveal != "verdict")
    assert reveal == "diagnosis" or "allows-11-tilts" not in feedback
