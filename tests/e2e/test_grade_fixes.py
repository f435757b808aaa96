"""Grouping a class, and how much of a fix reaches a student."""

import json
import re

import pytest
from classroom import scores, students, write_tree
from harness import grader

REFERENCE = "hidden_name = int(input())\nprint(hidden_name << 1)  # hidden remark\n"
PROBLEM = {"p/problem.yaml": "title: Double", "p/reference.py": REFERENCE,
           "p/tests/1.in": "1\n", "p/tests/1.out": "2\n",
           "p/tests/2.in": "5\n", "p/tests/2.out": "10\n"}


def program(value):
    return f"n = int(input())\nprint({value})\n"


def grade(folder, *arguments, out="out"):
    return grader("grade", "class", "--problem", "p", "--out", out, "--search-cases", 0, *arguments,
                  cwd=folder, status=0)


def groups(out):
    page = (out / "index.html").read_text()
    return [re.findall(r">(\w+)</a>", who) for who in re.findall(r'<p class="who">.*', page)]


def test_different_bugs_part_and_the_same_bug_meets_also_across_shards(tmp_path):
    bugs = {"ann": "n + 1", "bo": "n * n", "cy": "1 + n", "di": "n ** 2", "ed": "n // 3"}
    write_tree(tmp_path, PROBLEM | {f"class/{name}.py": program(bugs[name]) for name in bugs})
    for shard in (1, 2):
        grade(tmp_path, "--shard", f"{shard}/2", out=f"shard-{shard}")
    grader("merge", "shard-1", "shard-2", "--out", "out", cwd=tmp_path, status=0)
    assert groups(tmp_path / "out") == [["ann", "cy"], ["bo", "di"], ["ed"]]


@pytest.fixture
def one_student(tmp_path):
    return write_tree(tmp_path, PROBLEM | {
        "p/input.yaml": "input: [n: 1..9]", "class/ann.py": program("n + 2"),
        "config.yaml": "{grading: {fix_edits: 40}, fix: {survival_cases: 10}}"})


def feedback(folder, reveal):
    """All that reaches the student but their own source, and how many programs had to be run."""
    done = grade(folder, "--reveal", reveal, "--gradescope", "gradescope.json")
    output = json.loads((folder / "gradescope.json").read_text())["tests"][0]["output"]
    page = (folder / "out/feedback/ann.html").read_text().replace(program("n + 2"), "")
    return [page, output], int(re.search(r"(\d+) had to be run", done.stderr)[1])


def test_regrading_follows_the_level_up_and_down(one_student):
    out = one_student / "out"
    plain, _ = feedback(one_student, "diagnosis")
    results = (out / "results.json").read_text().replace(json.dumps(program("n + 2")), "")
    marks = scores(out)
    assert students(out)["ann"]["edits_tried"] == 0

    texts, ran = feedback(one_student, "line")
    (fix,) = students(out)["ann"]["fixes"]
    (edited,) = fix["changes"][0]["added"]
    assert (ran, fix["lines"], scores(out)) == (1, [2], marks)
    assert all("print(n + 2)" in text and edited not in text for text in texts)

    texts, ran = feedback(one_student, "fix")
    assert ran == 0
    assert all(edited in text for text in texts)
    assert not any(secret in text for text in texts
                   for secret in ("hidden_name", "hidden remark", "<< 1", "&lt;&lt; 1"))

    texts, ran = feedback(one_student, "diagnosis")
    assert (ran, students(out)["ann"]["fixes"]) == (0, [])
    assert not any("print(n" in text for text in [*texts, *plain, results])


def test_a_longer_trial_of_fixes_is_not_taken_from_the_record(one_student):
    feedback(one_student, "fix")
    longer = "{grading: {fix_edits: 40}, fix: {survival_cases: 20}}"
    write_tree(one_student, {"config.yaml": longer})
    assert [feedback(one_student, "fix")[1] for _ in range(2)] == [1, 0]


def test_no_edit_copies_a_reference_that_differs_by_one_word(one_student):
    # No output shows the number, and one edit of a constant would make the two programs equal.
    write_tree(one_student, {"p/reference.py": program("n * 2 % 987631"),
                             "class/ann.py": program("n * 2 % 7")})
    texts, _ = feedback(one_student, "fix")
    assert students(one_student / "out")["ann"]["edits_tried"] > 0
    assert not any("987631" in text for text in texts)
