"""Adding work to results that exist: late hand-ins, resubmissions, teams and regrades."""

import json
import shutil

import pytest
from classroom import remarks, scores, students, write_tree
from course_files import (DOUBLE, SMALL_DOUBLE, SQUARE, WRONG, changes, hand_in, make_problems,
                          mark, moodle, table, worksheet)
from harness import ROOT, grader

FIRST = {moodle("Ann Ash", 1): DOUBLE, moodle("Bob Bay", 2): SMALL_DOUBLE}


@pytest.fixture
def school(tmp_path):
    hand_in(tmp_path / "first.zip", 1, FIRST)
    return make_problems(tmp_path)


def test_those_whom_the_paths_lack_are_kept_until_dropped(school):
    hand_in(school / "late", 2, {"cy.py": DOUBLE})
    mark(school, "first.zip")
    assert not (school / "out/changes.csv").exists()
    (school / "first.zip").unlink()
    assert "1 had to be run" in mark(school, "late").stderr
    assert scores(school / "out") == {"Ann Ash": 100, "Bob Bay": 55, "cy": 100}
    assert "first.zip" in remarks(students(school / "out")["Bob Bay"])["kept"]
    assert "was kept" not in (school / "out/feedback/Bob Bay.html").read_text()
    assert changes(school / "out") == {"cy": ("", "100", "New in the class.")}
    printed = mark(school, "late", "--drop-missing").stdout
    assert scores(school / "out") == {"cy": 100}
    assert "Bob Bay: 55 → -. No longer in the class." in printed
    assert len(list(school.glob("out/hand-ins/*/"))) == 1


@pytest.mark.parametrize("loose, files, roster", [
    ("late", {"Cy Cork/a.py": DOUBLE}, False), ("week3", {"Cy Cork.py": DOUBLE}, False),
    ("Cy Cork", {"double.py": DOUBLE}, False), ("more", {"cork_cy.py": DOUBLE}, True),
    ("Cy Cork", {"one.py": WRONG, "two.py": DOUBLE}, True)])
def test_a_download_and_a_loose_folder_are_one_class(school, loose, files, roster):
    hand_in(school / loose, 2, files)
    write_tree(school, {"roster.csv": "name\nAnn Ash\nBob Bay\nCy Cork\n"})
    mark(school, "first.zip", loose, *["--roster", "roster.csv"] * roster)
    assert scores(school / "out") == {"Ann Ash": 100, "Bob Bay": 55, "Cy Cork": 100}


@pytest.mark.parametrize("runs", [
    [["first.zip", "again.zip"]], [["again.zip", "first.zip"]], [["again.zip"], ["first.zip"]],
    [["first.zip"], ["again.zip"], ["first.zip"]]])
def test_the_latest_hand_in_counts_in_any_order(school, runs):
    hand_in(school / "again.zip", 2, {moodle("Bob Bay", 2): DOUBLE})
    for paths in runs:
        mark(school, *paths)
    assert scores(school / "out") == {"Ann Ash": 100, "Bob Bay": 100}
    assert "from again.zip counts" in remarks(students(school / "out")["Bob Bay"])["latest-hand-in"]


def test_work_that_only_comes_again_is_no_later(school):
    hand_in(school / "late", 2, {"bay_bob.py": DOUBLE})
    hand_in(school / "whole.zip", 3, FIRST)
    mark(school, "first.zip", "late", "whole.zip")
    assert scores(school / "out") == {"Ann Ash": 100, "Bob Bay": 100}


def test_going_back_to_earlier_code_may_be_an_old_download(school):
    hand_in(school / "second.zip", 2, {moodle("Ann Ash", 1): WRONG})
    hand_in(school / "third.zip", 3, FIRST)
    mark(school, "first.zip", "second.zip", "third.zip", status=4)
    assert scores(school / "out") == {"Ann Ash": None, "Bob Bay": 55}


def test_an_older_download_under_the_same_name_replaces_nothing(school):
    for day, code in [(2, DOUBLE), (1, WRONG)]:
        hand_in(school / "class.zip", day, {"ann.py": code, "bo.py": code})
        mark(school, "class.zip")
    assert scores(school / "out") == {"ann": 100, "bo": 100}


def test_the_platforms_order_outranks_dates_and_names_break_ties(school):
    hand_in(school / "v10.zip", 1, {"ann_7_10_a.py": WRONG, "bo_8_100_a.py": DOUBLE,
                                    moodle("cy", 3): DOUBLE})
    hand_in(school / "v2.zip", 1, {"ann_7_11_a.py": DOUBLE, moodle("cy", 3): WRONG})
    hand_in(school / "v1.zip", 9, {"bo_8_99_a.py": WRONG})
    mark(school, "v10.zip", "v2.zip", "v1.zip")
    assert scores(school / "out") == {"ann": 100, "bo": 100, "cy": 100}


def test_namesakes_with_different_ids_stay_apart(school):
    hand_in(school / "other.zip", 2, {moodle("Ann Ash", 9): WRONG})
    mark(school, "first.zip", "other.zip")
    assert scores(school / "out") == {"Ann Ash (1)": 100, "Ann Ash (9)": 0, "Bob Bay": 55}


def test_a_resubmission_of_one_problem_leaves_the_other(school):
    hand_in(school / "a.zip", 1, {moodle("ann", 1, "p.py"): DOUBLE,
                                  moodle("ann", 1, "q.py"): WRONG})
    hand_in(school / "b.zip", 2, {moodle("ann", 1, "q.py"): SQUARE})
    mark(school, "b.zip", "a.zip", problems="pq")
    assert scores(school / "out") == {"ann": 200}
    assert "an earlier one counts, from a.zip" in table(school / "out/grades.csv")[0]["remarks"]


def test_the_teachers_own_changes_to_a_folder_count(school):
    write_tree(school, {"roster.csv": "name,id\nAnn,1001\nAnn,1002\nBo,1003\n"})
    hand_in(school / "class", 1, {"Ann.py": DOUBLE, "bo/a.py": SMALL_DOUBLE})
    hand_in(school / "class", 2, {"bo/b.py": WRONG})
    mark(school, "class", "--roster", "roster.csv", status=4)
    (school / "class/Ann.py").rename(school / "class/Ann_1002.py")
    (school / "class/bo/b.py").unlink()
    mark(school, "class")
    assert scores(school / "out") == {"Ann (1001)": 0, "Ann (1002)": 100, "Bo": 55}


def test_a_corrected_test_regrades_kept_students_and_says_why(school):
    write_tree(school, {"p/tests/2.out": "10\n"})
    mark(school, "first.zip")
    write_tree(school, {"p/tests/2.out": "14\n"})
    (school / "first.zip").unlink()
    mark(school, "--refreeze")
    found = changes(school / "out")
    assert found["Ann Ash"][:2] == ("55", "100") and "No longer fails: " in found["Ann Ash"][2]
    assert found["Bob Bay"][:2] == ("100", "55") and found["Bob Bay"][2].startswith("The tests ")
    write_tree(school, {"config.yaml": "grading: {minimise_runs: 0, max_score: 20}"})
    done = mark(school, "--format", "json")
    assert json.loads(done.stdout) and "Bob Bay: 55 → 11. The scoring changed." in done.stderr
    assert "No score changed." in mark(school).stdout
    assert "No score changed." in mark(school, problems="").stdout
    assert "give a PATH" in mark(school, out="new", status=2).stderr


def test_damage_to_kept_work_is_never_a_zero(school):
    mark(school, "first.zip")
    for copy in school.glob("out/hand-ins/*/files/a.py"):
        copy.write_text(WRONG)
    assert "Give first.zip again" in mark(school, status=3).stdout
    assert scores(school / "out") == {"Ann Ash": None, "Bob Bay": None}
    mark(school, "first.zip")
    mark(school)
    assert scores(school / "out") == {"Ann Ash": 100, "Bob Bay": 55}
    write_tree(school, {"out/hand-ins/index.json": '{"format": 3}'})
    assert "newer grader" in mark(school, "first.zip", status=2).stderr
    mark(school, "first.zip", "--drop-missing")


def test_results_stored_without_files_are_carried_over(tmp_path):
    stored = shutil.copytree(ROOT / "tests/fixtures/610cfc4", tmp_path / "stored")
    before = scores(stored / "results")
    write_tree(stored, {"late/fourth/sum.py": (stored / "sum/reference.py").read_text(),
                        "late/second/sum.py": (stored / "sum/reference.py").read_text()})
    for _ in range(2):
        grader("grade", "late", "--assignment", "assignment.yaml", "--case-dir", "cases", "--out",
               "results", cwd=stored, status=0)
        after = scores(stored / "results")
        assert (after["first"], after["third"]) == (before["first"], before["third"])
        assert after["second"] > before["second"] and 0 < after["fourth"] < after["second"]
        assert "not-regraded" in remarks(students(stored / "results")["first"])


def test_a_merge_keeps_the_work_and_refuses_to_lose_any(school):
    hand_in(school / "late", 2, {"cy.py": DOUBLE})
    for shard in "12":
        mark(school, "first.zip", "--shard", f"{shard}/2", out=shard)
    merge = ["merge", "1", "2", "--out", "out"]
    grader(*merge, cwd=school, status=0)
    mark(school, "late")
    whole = scores(school / "out")
    assert whole == {"Ann Ash": 100, "Bob Bay": 55, "cy": 100}
    assert "work of cy that the shards lack" in grader(*merge, cwd=school, status=2).stderr
    grader(*merge, "--drop-missing", cwd=school, status=0)
    assert list(changes(school / "out")) == ["cy"]
    for shard in "12":
        mark(school, "late", "--shard", f"{shard}/2", out=shard)
    grader(*merge, cwd=school, status=0)
    assert scores(school / "out") == whole


PEOPLE = [("Ann Lee", "R&D"), ("Bob Kim", "R&D"), ("Cy Park", "Ann_fans"), ("Di Cho", "Ann_fans"),
          ("Ed Oh", "Default group"), ("Flo Yu", "Idle")]
GROUP_FOLDERS = {moodle("Ramp;D", 3): DOUBLE, moodle("Ann fans", 1): SMALL_DOUBLE,
                 "Default group_assignsubmission_file/a.py": DOUBLE}


def moodle_grades(school):
    return [row["Grade"] for row in table(school / "out/moodle.csv")]


def test_a_moodle_group_folder_marks_every_member(school):
    hand_in(school / "teams.zip", 1, GROUP_FOLDERS)
    write_tree(school, {"sheet.csv": worksheet(*PEOPLE)})
    assert "2 had to be run" in mark(school, "teams.zip", "--roster", "sheet.csv", "--jobs",
                                     1).stderr
    assert moodle_grades(school) == ["100", "100", "55", "55", "100", "0"]
    assert remarks(students(school / "out")["Bob Kim"]) == {"team": "Handed in by team R&D."}


def test_a_groups_id_is_never_a_persons(school):
    hand_in(school / "teams.zip", 1, GROUP_FOLDERS)
    write_tree(school, {"sheet.csv": worksheet(*PEOPLE, team_heading="Ryhmä")})
    assert "--teams" in mark(school, "teams.zip", "--roster", "sheet.csv", status=4).stdout
    assert moodle_grades(school) == [""] * 6


def test_two_groups_of_one_name_mark_nobody(school):
    hand_in(school / "teams.zip", 1, {moodle("Red", 8): DOUBLE, moodle("Red", 9): WRONG})
    write_tree(school, {"sheet.csv": worksheet(("Ann Lee", "Red"), ("Bob Kim", "Red"))})
    mark(school, "teams.zip", "--roster", "sheet.csv", status=4)
    assert moodle_grades(school) == ["", ""]


def test_canvass_representative_stands_for_the_team(school):
    hand_in(school / "teams.zip", 1, {"redteam_101_9001_a.py": DOUBLE,
                                      "parkcy_103_9002_a.py": SMALL_DOUBLE})
    write_tree(school, {
        "export.csv": 'Student,ID,Section\n"Lee, Ann",101,A\n"Kim, Bob",102,A\n"Park, Cy",103,A\n',
        "groups.csv": "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id\n"
                      "Ann Lee,101,,ann,A,Red Team,103\nRob Kim,102,,bob,A,Red Team,103\n",
        "stranger.csv": "name,team\nZed,Red\n"})
    assert "--teams" in mark(school, "teams.zip", "--roster", "export.csv", status=4).stdout
    assert scores(school / "out") == {"Lee, Ann": 100, "Kim, Bob": None, "Park, Cy": 55}
    assert "Zed does not pair" in mark(school, "--teams", "stranger.csv", status=2).stderr
    assert "nobody in a team" in mark(school, "--teams", "export.csv", status=2).stderr
    for options in (["--teams", "groups.csv"], []):
        mark(school, *options)
        assert scores(school / "out") == {"Lee, Ann": 100, "Kim, Bob": 100, "Park, Cy": 55}
