"""Each platform's names, attempts, groups and dates, and the evidence that joins work to people."""

import csv
import io
import json

import pytest
from classroom import scores, students, write_tree
from course_files import (DOUBLE, SMALL_DOUBLE, SQUARE, WRONG, hand_in, make_problems, mark,
                          moodle, table)

LATE_RULE = "deadline: 2024-03-04 23:59\nlate: {penalty: 10%, per: day}\n"
ENGLISH = ("Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),"
           "Last modified (grade)")
SUBMITTED = "Submitted for grading"


@pytest.fixture
def school(tmp_path):
    return write_tree(make_problems(tmp_path), {"week.yaml": "problems: [p]\n" + LATE_RULE})


def sheet(heading, *rows):
    text = io.StringIO()
    csv.writer(text).writerows([heading.split(","), *rows])
    return text.getvalue()


def submitted(number, name, when, status=SUBMITTED):
    return [f"Participant {number}", name, status, "", "100.00", when, "-"]


def mark_week(school, *arguments, status=0):
    return mark(school, *arguments, "--assignment", "week.yaml", problems="", status=status)


def totals_by(field, out):
    return {each[field]: each for each in json.loads((out / "results.json").read_text())["totals"]}


def attempt(login, day, file):
    return f"Week 1_{login}_attempt_2024-03-{day:02}-09-30-00_{file}"


def test_a_later_blackboard_attempt_does_not_make_an_earlier_one_late(school):
    write_tree(school, {"week.yaml": "max_score: 200\nproblems: [p, q]\n" + LATE_RULE})
    write_tree(school / "class", {
        attempt("ann", 3, "p.py"): DOUBLE, attempt("ann", 7, "q.py"): SQUARE,
        attempt("bo", 3, "p.py"): DOUBLE, attempt("bo", 3, "q.py"): SQUARE,
        attempt("bo", 9, "essay.pdf"): "%PDF-1.4\n"})
    mark_week(school, "class")
    assert scores(school / "out") == {"ann": 170, "bo": 200}


def test_the_last_blackboard_attempt_counts_whatever_its_name_or_worth(school):
    write_tree(school / "class", {
        attempt("ann", 1, "p.py"): WRONG, attempt("ann", 2, "mended.py"): DOUBLE,
        attempt("bo", 1, "p.py"): DOUBLE, attempt("bo", 2, "other.py"): SMALL_DOUBLE})
    mark(school, "class")
    assert scores(school / "out") == {"ann": 100, "bo": 55}


def test_a_blackboard_login_may_have_an_underscore(school):
    write_tree(school, {"roster.csv": "First Name,Last Name,Username\nAnn,Ash,a_ash\nBo,Ash,b_ash",
                        "class/" + attempt("a_ash", 1, "a.py"): DOUBLE,
                        "class/" + attempt("b_ash", 2, "a.py"): SMALL_DOUBLE})
    mark(school, "class", "--roster", "roster.csv")
    assert {login: each["score"] for login, each in totals_by("login", school / "out").items()} == {
        "a_ash": 100, "b_ash": 55}


def test_a_canvas_group_may_be_named_like_an_exercise(school):
    people = [("Student A", 31, 1), ("Student B", 32, 1), ("Student C", 33, 2),
              ("Student D", 34, 2)]
    write_tree(school, {
        "book.csv": sheet("Student,ID,SIS Login ID,Section,Coin change (8)",
                          ["Points Possible", "", "", "", "20"],
                          *([name, number, f"u{number}", "S", ""] for name, number, _ in people)),
        "teams.csv": sheet("name,canvas_user_id,group_name",
                           *([name, number, f"Lab {team}"] for name, number, team in people)),
        "class/lab1_32_700_a.py": DOUBLE, "class/lab2_LATE_33_701_a.py": SMALL_DOUBLE})
    mark(school, "class", "--roster", "book.csv", "--teams", "teams.csv")
    assert {row["ID"]: float(row["Coin change (8)"])
            for row in table(school / "out/canvas.csv") if row["ID"]} == {
        "31": 20, "32": 20, "33": 11, "34": 11}
    assert len(scores(school / "out")) == 4


def test_files_that_canvas_renamed_still_find_each_other(school):
    write_tree(school / "class", {
        "ann_1_501_run-1.py": "import maths\nprint(maths.scale(int(input())))\n",
        "ann_1_502_maths-1.py": "def scale(x):\n    return x + x\n",
        "bo_2_503_run-2.c": '#include <stdio.h>\n#include "maths.h"\n'
                            'int main(void) { int x; scanf("%d", &x); printf("%d", SCALE(x)); }\n',
        "bo_2_504_maths-2.h": "#define SCALE(x) ((x) + (x))\n",
        "cy_3_505_Run-1.java": "public class Run { public static void main(String[] words) {\n"
                               "int x = new java.util.Scanner(System.in).nextInt();\n"
                               "System.out.print(Maths.scale(x)); } }\n",
        "cy_3_506_Maths-1.java": "public class Maths { static int scale(int x) { return x + x; }}"})
    mark(school, "class")
    assert scores(school / "out") == {"ann": 100, "bo": 100, "cy": 100}


@pytest.mark.parametrize("heading, word, extended, plain, when", [
    (ENGLISH, "Participant",
     SUBMITTED + " - Extension granted until: Saturday, 9 March 2024, 6:00 PM", SUBMITTED,
     "Thursday, 7 March 2024, 8:00 AM"),
    ("식별자,이름,상태,성적,최고 성적,최종 수정(제출),최종 수정(성적)", "참가자",
     "제출됨 - 토요일, 9 3월 2024, 6:00 오후 까지 연장됨", "제출됨",
     "목요일, 7 3월 2024, 8:00 오전")], ids=["en", "ko"])
def test_an_extension_granted_in_moodle_counts(school, heading, word, extended, plain, when):
    hand_in(school / "class", 7, {moodle("Ann Ash", 1): DOUBLE, moodle("Bo Bay", 2): DOUBLE})
    write_tree(school, {"sheet.csv": sheet(
        heading, [f"{word} 1", "Ann Ash", extended, "", "100.00", when, "-"],
        [f"{word} 2", "Bo Bay", plain, "", "100.00", when, "-"])})
    mark_week(school, "class", "--roster", "sheet.csv")
    assert scores(school / "out") == {"Ann Ash": 100, "Bo Bay": 70}


def test_a_due_date_that_most_of_the_class_was_given_counts(school):
    due = {"Student A": "Monday, 4", "Student B": "Monday, 11", "Student C": "Monday, 11"}
    hand_in(school / "class", 6, {moodle(name, n): DOUBLE for n, name in enumerate(due, 1)})
    write_tree(school, {"sheet.csv": sheet(
        ENGLISH.replace("Status", "Status,Allow submissions from,Due date,Cut-off date"),
        *([f"Participant {n}", name, SUBMITTED, "", f"{day} March 2024, 11:59 PM", "", "", "100.00",
           "Wednesday, 6 March 2024, 12:00 PM", "-"]
          for n, (name, day) in enumerate(due.items(), 1)))})
    mark_week(school, "class", "--roster", "sheet.csv")
    assert scores(school / "out") == {"Student A": 80, "Student B": 100, "Student C": 100}


@pytest.mark.parametrize("word, heading", [
    ("Deelnemer ", "Id,Naam,Status,Cijfer,Hoogste cijfer,Gewijzigd (werk),Gewijzigd (beoordeling)"),
    ("参加者", "ID,氏名,状態,評点,最大評点,更新 (提出),更新 (評定)"),
    ("参与人", "编号,姓名,状态,成绩,最高成绩,修改（作业）,修改（评分）")], ids=["nl", "ja", "zh"])
def test_a_worksheet_is_known_by_its_structure(school, word, heading):
    hand_in(school / "class", 1, {moodle("Ann Ash", 4): DOUBLE, moodle("Bo Bay", 5): SMALL_DOUBLE})
    write_tree(school, {"sheet.csv": sheet(
        heading, [f"{word}4", "Ann Ash", "ok", "", "20.00", "-", "-"],
        [f"{word}5", "Bo Bay", "ok", "", "20.00", "-", "-"])})
    mark(school, "class", "--roster", "sheet.csv")
    assert scores(school / "out") == {"Ann Ash": 100, "Bo Bay": 55}
    grade = heading.split(",")[3]
    assert [float(row[grade]) for row in table(school / "out/moodle.csv")] == [20, 11]


def test_a_kept_worksheets_time_is_not_lent_to_later_work(school):
    hand_in(school / "first", 1, {moodle("Ann Ash", 1): WRONG, moodle("Bo Bay", 2): DOUBLE})
    hand_in(school / "second", 8, {moodle("Ann Ash", 1): DOUBLE})
    early, late = "Friday, 1 March 2024, 12:00 PM", "Friday, 8 March 2024, 12:00 PM"
    write_tree(school, {name: sheet(ENGLISH, submitted(1, "Ann Ash", when),
                                    submitted(2, "Bo Bay", early))
                        for name, when in [("old.csv", early), ("new.csv", late)]})
    mark_week(school, "first", "--roster", "old.csv")
    mark_week(school, "second", status=4)
    assert scores(school / "out") == {"Ann Ash": None, "Bo Bay": 100}
    assert [each["id"] for each in students(school / "out")["Ann Ash"]["doubts"]] == ["lateness"]
    mark_week(school, "--roster", "new.csv")
    assert scores(school / "out") == {"Ann Ash": 60, "Bo Bay": 100}


@pytest.mark.parametrize("stranger", ["Jo Ann Ash.py", "7700999_Ann Ash.py"])
def test_a_late_stranger_does_not_take_a_students_row(school, stranger):
    write_tree(school, {"roster.csv": "id,name\n7700001,Ann Ash\n7700002,Bo Bay\n"})
    hand_in(school / "class", 1, {"7700001_Ann Ash.py": DOUBLE, "7700002_Bo Bay.py": DOUBLE})
    hand_in(school / "late", 5, {stranger: WRONG})
    mark(school, "class", "--roster", "roster.csv")
    mark(school, "late", status=4)
    by_id = totals_by("id", school / "out")
    assert (by_id["7700001"]["status"], by_id["7700001"]["provisional_score"]) == ("held", 100)
    assert by_id["7700002"]["score"] == 100
    doubt, = students(school / "out")[by_id["7700001"]["name"]]["doubts"]
    work = doubt["choices"][0]["row"]["work"]
    write_tree(school, {"decided.csv": f"student,work\n-,{work}\n"})
    mark(school, "--adjustments", "decided.csv")
    by_id = totals_by("id", school / "out")
    assert (by_id["7700001"]["score"], by_id["7700002"]["score"]) == (100, 100)


def test_a_second_download_of_old_work_does_not_beat_a_resubmission(school):
    first = {"ann.py": WRONG, "bo.py": SMALL_DOUBLE}
    for day, (folder, files) in enumerate(
            [("class", first), ("late", {"ann.py": DOUBLE}), ("download", first)], 1):
        hand_in(school / folder, day, files)
        mark(school, folder)
    assert scores(school / "out") == {"ann": 100, "bo": 55}


def test_a_teams_name_may_be_spelt_in_several_ways(school):
    write_tree(school, {
        "teams.csv": "name,team\nAnn Ash,BLUE\nBo Bay,blue\nCy Cork,7\nDi Dale,7\n",
        "class/Blue/a.py": DOUBLE, "class/Team 7/a.py": SMALL_DOUBLE})
    mark(school, "class", "--teams", "teams.csv")
    assert scores(school / "out") == {"Ann Ash": 100, "Bo Bay": 100, "Cy Cork": 55, "Di Dale": 55}
