"""What a release stored opens whole in this one. tests/fixtures has each release's files."""

import hashlib
import json
import shutil

import pytest

from classroom import students
from harness import ROOT, grader, report

RELEASES = sorted(path for path in (ROOT / "tests/fixtures").iterdir() if path.is_dir())
GRADE = ["grade", "class", "--each", "class", "--assignment", "assignment.yaml", "--case-dir",
         "cases", "--out", "results"]


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def marks(folder):
    results = json.loads((folder / "results.json").read_text())
    return [(each["name"], each["problem"], each["score"], each["verdict"], each["groups"])
            for each in results["students"]]


def suite(folder, problem):
    return json.loads((folder / f"results/suite/{problem}.json").read_text())["cases"]


def test_results_regrade_to_the_same_scores(stored):
    before, cases = marks(stored / "results"), suite(stored, "sum")
    assert len({score for _, _, score, _, _ in before}) > 3
    assert "Warning" not in grader(*GRADE, cwd=stored, status=0).stderr
    assert marks(stored / "results") == before
    assert [case["input"] for case in suite(stored, "sum")] == [case["input"] for case in cases]
    assert all("answer" in case for case in suite(stored, "sum") + suite(stored, 13460))
    assert "0 had to be run" in grader(*GRADE, cwd=stored, status=0).stderr


def test_results_merge(stored):
    grader("merge", "results", "--out", "merged", cwd=stored, status=0)
    assert marks(stored / "merged") == marks(stored / "results")


def test_a_record_that_may_be_poisoned_is_not_trusted(stored):
    before = marks(stored / "results")
    for record in (stored / "results/records").iterdir():
        record.write_text(record.read_text().replace('"AC"', '"RE"'))
    grader(*GRADE, cwd=stored, status=0)
    assert marks(stored / "results") == before


def test_a_test_corrected_since_the_freeze_is_named(stored):
    (stored / "sum/tests/1.in").write_text("3\n7 8 10\n")
    (stored / "sum/tests/1.ans").write_text("25\n")
    for _ in range(2):
        said = grader(*GRADE, cwd=stored, status=0).stderr
        assert "tests/1.ans has changed, tests/1.in has changed." in said
    assert students(stored / "results")["first"]["verdict"] == "AC"


def test_a_baseline_and_known_failures_are_read(stored):
    found = report("regress", "sum", "--seed", 2, "--cases", 50, "--baseline",
                   "baseline/regress.json", "--known-failures", "known-failures.yaml",
                   cwd=stored, status=0)
    broken, = (check for check in found["checks"] if check["status"] == "known")
    assert broken["change"] is None
    assert [case["input"] for case in broken["report"]["replayed"]] == ["1\n51\n"]


def test_stress_remembers(stored):
    # The memory's folder is named after the program's place.
    key = hashlib.sha256(f"{stored}/class/second\0sum".encode()).hexdigest()[:16]
    (stored / "state/stress/memory").rename(stored / "state/stress" / key)
    found = report("stress", "class/second/sum.py", "--problem", "sum", "--cases", 1, cwd=stored,
                   env={"GRADER_STATE_DIR": str(stored / "state")}, status=1)
    assert [case["input"] for case in found["replayed"]] == ["1\n51\n"]
