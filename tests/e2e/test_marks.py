"""Adjustments, lateness, and the round trip through Moodle's and Canvas's gradebooks."""

import csv
import io
import os
import re
import zipfile

import pytest
from classroom import scores, students, write_tree
from harness import grader

RIGHT = "print(2 * int(input()))\n"
HALF = "print(2)  # <b>one\n"
PROBLEM = {"p/problem.yaml": "title: Double", "p/reference.py": RIGHT,
           "p/tests/1.in": "1\n", "p/tests/1.out": "2\n",
           "p/tests/five.in": "5\n", "p/tests/five.out": "10\n",
           "config.yaml": "grading: {minimise_runs: 0, search_cases: 0}"}
SHEET = ["Identifier", "Full name", "Status", "Grade", "Maximum Grade",
         "Last modified (submission)", "Last modified (grade)", "Feedback comments"]
EXPORT = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


@pytest.fixture
def school(tmp_path):
    return write_tree(tmp_path, PROBLEM)


def grade(school, *arguments, out="out", status=0):
    problem = ["--assignment", "week.yaml"] if (school / "week.yaml").exists() else [
        "--problem", "p"]
    done = grader("grade", "class", *arguments, *problem, "--config", "config.yaml", "--out", out,
                  cwd=school, status=status)
    return " ".join((done.stdout + done.stderr).split())


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def rows(file):
    return list(csv.reader(io.StringIO(file.read_bytes().decode("utf-8-sig"), newline="")))


def moodle(name, number):
    return f"class/{name}_{number}_assignsubmission_file/a.py"


def page(school, name):
    return (school / f"out/feedback/{name}.html").read_text()


def test_adjustments_show_beside_the_earned_score_and_outlast_a_regrade(school):
    write_tree(school, {
        "class/ann.py": HALF, "class/bo.py": RIGHT, "class/cy/main.py": "input()\n" + HALF,
        "class/cy/old/try.py": RIGHT, "less.csv": "student,penalty\nbo,10",
        "by hand.csv": "student;score;penalty;file;note\nann;87,5;;;<i>appeal\nbo;;10%\n"
                       "cy;;;main.py\n"})
    for arguments in (["--adjustments", "by hand.csv"], []):
        grade(school, *arguments)
        assert scores(school / "out") == {"ann": 87.5, "bo": 90, "cy": 50}
        (school / "by hand.csv").unlink(missing_ok=True)
    assert "Before adjustments: 50 / 100" in page(school, "ann")
    assert "&lt;i&gt;appeal" in page(school, "ann") and "appeal" not in page(school, "bo")
    assert [row[-1] for row in rows(school / "out/grades.csv")[1:]] == ["50", "100", "50"]
    said = grade(school, "--adjustments", "less.csv")
    assert "no longer have a row for: ann, cy" in said
    assert "ann: 87.5 → 50. No longer applies: The teacher set the score" in said
    assert scores(school / "out") == {"ann": 50, "bo": 90, "cy": 100}


@pytest.mark.parametrize("row, cause", [("anne,", "did you mean 'ann'"), ("ann,b.py", "ann.py")])
def test_a_wrong_adjustment_stops_the_run_and_is_not_kept(school, row, cause):
    write_tree(school, {"class/ann.py": RIGHT, "class/bo.py": RIGHT,
                        "a.csv": f"student,file\n{row}"})
    said = grade(school, "--adjustments", "a.csv", status=2)
    assert "a.csv:2" in said and cause in said
    assert not (school / "out/adjustments.csv").exists()


def test_adjustments_outlast_merges(school):
    write_tree(school, {"class/ann.py": HALF, "class/bo.py": RIGHT,
                        "a.csv": "student,penalty\nann,5\nbo,50%"})
    grade(school, "--shard", "1/2", "--adjustments", "a.csv", out="s1")
    grade(school, "--shard", "2/2", out="s2")
    merge = ["merge", "s1", "s2", "--out", "out"]
    assert "the adjustments" in grader(*merge, cwd=school, status=2).stderr
    grade(school, "--shard", "2/2", "--adjustments", "a.csv", out="s2")
    grader(*merge, cwd=school, status=0)
    assert scores(school / "out") == {"ann": 45, "bo": 50}
    write_tree(school, {"out/adjustments.csv": "student,score\nann,70"})
    grader(*merge, cwd=school, status=0)
    assert scores(school / "out") == {"ann": 70, "bo": 100}


def test_lateness_comes_from_the_platform_and_never_from_a_files_date(school):
    late = "Sunday, 3 March 2024, 2:59 AM"
    write_tree(school, {
        **{moodle(name, n): RIGHT for n, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1)},
        "week.yaml": "problems: [p]\ndeadline: 2024-03-01\nlate: {penalty: 10%, per: day}",
        "a.csv": "student,extension,score\nBo,1 day,\nDi,,95",
        "sheet.csv": table(SHEET, *([f"Participant {n}", name, "Submitted", "", "100", time, "-"]
                                    for n, name, time in [(1, "Ann", late), (2, "Bo", late),
                                                          (3, "Cy", "-"), (4, "Di", late)]))})
    os.utime(school / moodle("Cy", 3), (1_800_000_000, 1_800_000_000))
    said = grade(school, "--roster", "sheet.csv", "--adjustments", "a.csv", status=4)
    assert scores(school / "out") == {"Ann": 80, "Bo": 90, "Cy": None, "Di": 95}
    assert students(school / "out")["Cy"]["provisional_score"] == 100
    assert "Cy: The platform does not say" in said
    assert "Handed in 2024-03-03 02:59. Late by 1 day 3 h: 20% off." in page(school, "Ann")


@pytest.mark.parametrize("late, timely, score", [
    ("ann_LATE_1_91_a.py", "bo_2_92_a.py", None),
    ("HW_ann_attempt_2024-03-03-10-00-00_a.py", "HW_bo_attempt_2024-03-01-23-59-59_a.py", 80)])
def test_lateness_in_the_names_of_a_download(school, late, timely, score):
    write_tree(school, {
        f"class/{late}": RIGHT, f"class/{timely}": RIGHT,
        "week.yaml": "problems: [p]\ndeadline: 2024-03-01\nlate: {penalty: 10%, per: day}"})
    said = grade(school, status=0 if score else 4)
    assert scores(school / "out") == {"ann": score, "bo": 100}
    assert ("does not say how late" in said) == ("LATE" in late) and "no late penalty" not in said


def test_an_earlier_hand_in_that_counts_keeps_its_own_time(school):
    write_tree(school, {
        "class/HW_ann_attempt_2024-03-01-10-00-00_first.py": HALF,
        "class/HW_bo_attempt_2024-03-01-10-00-00_a.py": HALF,
        "more/HW_ann_attempt_2024-03-09-10-00-00_second.py": RIGHT,
        "a.csv": "student,file\nann,first.py",
        "week.yaml": "problems: [p]\ndeadline: 2024-03-01\nlate: 70%"})
    grade(school, "more")
    assert scores(school / "out")["ann"] == 30
    grade(school, "--adjustments", "a.csv")
    assert scores(school / "out")["ann"] == 50


def test_canvas_gets_its_own_column_and_points_and_keeps_its_marks(school):
    marks = {"Ann": "", "Bo": "EX", "Cy": "17.00", "Di": "EX", "Ed": "", "Flo": "EX"}
    write_tree(school, {
        "class/ann_1_91_a.py": HALF, "class/bo_2_92_a.py": RIGHT, "a.csv": "student,score\nFlo,25",
        "export.csv": table([*EXPORT, "Week 1 (554)", "Week 2 (555)"],
                            ["    Points Possible", "", "", "", "", "10.00", "20.00"],
                            *([name, n, "", "", "A", "9.00", mark]
                              for n, (name, mark) in enumerate(marks.items(), 1)))})
    assert "--column" in grade(school, "--roster", "export.csv")
    assert [(row[0], row[5]) for row in rows(school / "out/canvas.csv")] == [
        ("Student", "Double"), ("Points Possible", "100"), ("Ann", "50"), ("Bo", "100")]
    for arguments in (["--column", "week 2", "--adjustments", "a.csv"], []):
        said = grade(school, "--roster", "export.csv", *arguments)
        assert [row[5] for row in rows(school / "out/canvas.csv")] == [
            "Week 2 (555)", "20.00", "10", "EX", "17.00", "EX", "0", "5"]
    assert "keeps these marks of the gradebook: Bo (EX), Cy (17.00), Di (EX)." in said
    assert "replaces these marks of the gradebook: Flo (EX → 5)." in said
    assert "since the export: Ed." in grade(school)
    assert "Ed" not in [row[0] for row in rows(school / "out/canvas.csv")]


def test_canvas_keeps_the_mark_of_a_student_with_no_score(school):
    write_tree(school, {"class/Ann.py": RIGHT, "class/Bo.py": RIGHT, "export.csv": table(
        [*EXPORT, "Double (5)"], ["Points Possible", "", "", "", "", ""],
        ["Ann", 1, "", "", "A", "EX"], ["Ann", 2, "", "", "A", ""], ["Bo", 3, "", "", "A", ""])})
    grade(school, "--roster", "export.csv", status=4)
    assert sorted(scores(school / "out")) == ["Ann (1)", "Ann (2)", "Ann (3)", "Bo"]
    assert {row[1]: row[5] for row in rows(school / "out/canvas.csv")[2:] if row[1]} == {
        "1": "EX", "3": "100"}


def test_moodle_keeps_its_marks_and_comments_and_gets_the_feedback(school):
    write_tree(school, {
        moodle("Ann", 1): HALF, moodle("Bo", 2): RIGHT, "a.csv": "student,note\nAnn,<b>[x]",
        "sheet.csv": table(SHEET, ["Participant 1", "Ann", "", "", "15,00", "-", "-", ""],
                           ["Participant 2", "Bo", "", "", "15,00", "-", "-", '- tidy,\n"code"'],
                           ["Participant 3", "Cy", "", "12,00", "15,00", "-", "-", ""])})
    grade(school, "--roster", "sheet.csv", "--adjustments", "a.csv")
    sheet = rows(school / "out/moodle.csv")
    assert [row[3] for row in sheet[1:]] == ["7,5", "15", "12,00"]
    assert [row[7] for row in sheet[2:]] == ['- tidy,\n"code"', ""]
    assert sheet[1][7].startswith("[Autograder: 50 / 100") and "&lt;b&gt;" in sheet[1][7]
    with zipfile.ZipFile(school / "out/moodle-feedback.zip") as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {
            f"Participant_{n}_assignsubmission_file_feedback.html": page(school, name)
            for n, name in [(1, "Ann"), (2, "Bo")]}

    sheet[1][7] = "Before. " + sheet[1][7].replace("<br>", "") + " After."
    write_tree(school, {"sheet.csv": table(*sheet), "a.csv": "student,score\nAnn,60"})
    grade(school, "--roster", "sheet.csv", "--adjustments", "a.csv")
    assert re.fullmatch(r"Before\. \[Autograder: 60 / 100[^\[\]]*\] After\.",
                        rows(school / "out/moodle.csv")[1][7])


def test_anonymous_marking_on_a_scale(school):
    header = ["Identifier", "Status", "Grade", "Scale", "Last modified (grade)"]
    write_tree(school, {
        moodle("Participant", 1): HALF, moodle("Participant", 2): RIGHT,
        "sheet.csv": table(header, *([f"Participant {n}", "Submitted", "", "-\n Fair\n+ Good", "-"]
                                     for n in (1, 2, 3)))})
    assert "Fair ≥ 33.33%" in grade(school, "--roster", "sheet.csv")
    assert list(scores(school / "out")) == ["Participant 1", "Participant 2", "Participant 3"]
    assert [row[2] for row in rows(school / "out/moodle.csv")[1:]] == ["Fair", "+ Good", "-"]
    write_tree(school, {"week.yaml": "problems: [p]\nscale: {+ Good: 100%, Fair: 60%}"})
    grade(school, "--roster", "sheet.csv")
    assert [row[2] for row in rows(school / "out/moodle.csv")[1:]] == ["-", "+ Good", "-"]
    write_tree(school, {"week.yaml": "problems: [p]\nscale: {Pass: 60%}"})
    assert "'Pass'" in grade(school, "--roster", "sheet.csv", status=2)


def test_teams_get_no_feedback_archive(school):
    write_tree(school, {moodle("Red", 7): RIGHT, "sheet.csv": table(
        [*SHEET[:3], "Group", *SHEET[3:]], ["Participant 1", "Ann", "", "Red", "", "10"])})
    assert "no feedback archive" in grade(school, "--roster", "sheet.csv")
    assert not (school / "out/moodle-feedback.zip").exists()


def test_an_appeal_has_the_source_and_each_case_in_a_students_words(school):
    write_tree(school, {"class/ann.py": HALF, "class/bo.py": RIGHT})
    for reveal, named in [("diagnosis", True), ("verdict", False)]:
        grade(school, "--reveal", reveal)
        text = page(school, "ann")
        assert "print(2)  # &lt;b&gt;one" in text and RIGHT.strip() not in text
        cases = re.search(r'class="card cases">(.*?)</details>', text, re.S)[1]
        assert re.findall(r">([^<]*)</td>", cases) == ["Passed", "Wrong answer"]
        assert ("five" in text) == named
        for name in ("ann", "bo"):
            shown = re.sub("<.*?>", "", re.search("<main>.*</main>", page(school, name), re.S)[0])
            assert not re.findall(r"suite|size|validator|seed|reference|descript", shown, re.I)
    assert students(school / "out")["ann"]["case_verdicts"] == ["AC", "WA"]
