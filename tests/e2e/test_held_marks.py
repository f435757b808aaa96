"""A doubt holds a mark, keeps it out of the gradebooks, and is settled by the rows it offers."""

import csv
import json
import re
from typing import NamedTuple

import pytest
from classroom import scores, students, write_tree
from course_files import DOUBLE, SMALL_DOUBLE, WRONG, hand_in, make_problems, mark, moodle, table

ANN, BO = "Ann Ash", "Bo Bay"
ROSTER = f"name\n{ANN}\n{BO}\n"
SUBMITTED = "Submitted for grading"
WITH_ROSTER = ["class", "--problem", "p", "--roster", "roster.csv"]
TWO_FILES = {"one.py": DOUBLE, "two.py": SMALL_DOUBLE}


def sheet(status_of_ann):
    return "".join([
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),"
        "Last modified (grade)\n",
        *(f'Participant {number},{name},{status},,100.00,"Friday, 1 March 2024, 12:00 PM",-\n'
          for number, name, status in [(1, ANN, status_of_ann), (2, BO, SUBMITTED)])])


class Class(NamedTuple):
    """Ann's mark is in doubt and Bo's is 100. `answers` gives hers, by words of each choice."""
    files: dict
    arguments: list
    answers: dict


CLASSES = {
    "whose-work": Class(
        {"roster.csv": ROSTER, "class/Ann Jo Ash.py": SMALL_DOUBLE, f"class/{BO}.py": DOUBLE},
        WITH_ROSTER, {f"by {ANN}": 55, "nobody else": 0}),
    "missing-work": Class(
        {"roster.csv": sheet(SUBMITTED), "class/" + moodle(BO, 2): DOUBLE},
        WITH_ROSTER, {"There is none": 0}),
    "which-file": Class(
        {**{f"class/{ANN}/{name}": text for name, text in TWO_FILES.items()},
         f"class/{BO}/a.py": DOUBLE},
        ["class", "--problem", "p"], {"one.py": 100, "two.py": 55}),
    "which-hand-in": Class(
        {f"east/{ANN}.py": DOUBLE, f"west/{ANN}.py": SMALL_DOUBLE, f"west/{BO}.py": DOUBLE},
        ["east", "west", "--each", "class", "--problem", "p"], {"east": 100, "west": 55}),
    "unexplained-file": Class(
        {f"class/{ANN}/scan.pdf": "%PDF-1.4\n", f"class/{BO}/a.py": DOUBLE},
        ["class", "--problem", "p"], {"no program": 0}),
    "draft": Class(
        {"roster.csv": sheet("Draft (not submitted)"), "class/" + moodle(ANN, 1): SMALL_DOUBLE,
         "class/" + moodle(BO, 2): DOUBLE},
        WITH_ROSTER, {"It counts": 55, "does not count": 0}),
    "lateness": Class(
        {"roster.csv": f"Student,ID,SIS Login ID,Section\n{ANN},1,ann,A\n{BO},2,bo,A\n",
         "week.yaml": "problems: [p]\ndeadline: 2024-03-01\nlate: {penalty: 20%, per: day}\n",
         "class/ashann_LATE_1_71_a.py": DOUBLE, "class/baybo_2_72_a.py": DOUBLE},
        ["class", "--assignment", "week.yaml", "--roster", "roster.csv"],
        {"in time": 100, "this late": 80}),
    "unproven-driver": Class(
        {"p/driver.py": "import solution\nprint(solution.twise(int(input())))\n",
         "p/driver.c": '#include <stdio.h>\nint twice(int);\n'
                       'int main(void) { int n; scanf("%d", &n); printf("%d", twice(n)); }\n',
         f"class/{ANN}.py": "def twice(n):\n    return 2 * n\n",
         f"class/{BO}.c": "int twice(int n) { return 2 * n; }\n"},
        ["class", "--problem", "p"], {"the student's": 0})}


@pytest.fixture
def school(tmp_path):
    return make_problems(tmp_path)


def raise_doubt(school, doubt):
    """Returns what grade printed."""
    hand_in(school, 1, CLASSES[doubt].files)
    return mark(school, *CLASSES[doubt].arguments, problems="", status=4).stdout


def settle(school):
    mark(school, "--adjustments", "decided.csv", problems="")
    ann = students(school / "out")[ANN]
    assert (ann["doubts"], scores(school / "out")[BO]) == ([], 100)
    return ann["score"]


def answer(doubt, words):
    score, = (score for key, score in CLASSES[doubt].answers.items() if key in words)
    return score


@pytest.mark.parametrize("doubt", CLASSES)
def test_a_doubt_holds_the_mark_of_that_student_alone(school, doubt):
    printed = " ".join(raise_doubt(school, doubt).split())
    results = json.loads((school / "out/results.json").read_text())
    for part in ("totals", "students"):
        named = {each["name"]: each for each in results[part]}
        assert (named[ANN]["status"], named[ANN]["score"]) == ("held", None)
        assert named[ANN]["provisional_score"] in CLASSES[doubt].answers.values()
        assert (named[BO]["status"], named[BO]["score"]) == ("graded", 100)
    raised, = named[ANN]["doubts"]
    assert raised["id"] == doubt
    assert raised["text"]["en"] in printed
    assert {row["name"]: row["score"] for row in table(school / "out/grades.csv")}[ANN] == ""


@pytest.mark.parametrize("doubt", CLASSES)
def test_each_stored_choice_settles_its_doubt(school, doubt):
    raise_doubt(school, doubt)
    choices = students(school / "out")[ANN]["doubts"][0]["choices"]
    assert len(choices) == len(CLASSES[doubt].answers)
    for choice in choices:
        row = choice["row"]
        if "student" not in row:
            row = {"student": ANN, "problem": "p", **row}
        with (school / "decided.csv").open("w", newline="") as file:
            csv.writer(file).writerows([row.keys(), row.values()])
        assert settle(school) == answer(doubt, choice["text"]["en"])


def printed_rows(printed):
    """The heading, and each row with its meaning."""
    heading, *rows = re.findall(r"(?m)^    (\S.*)$", printed)
    return heading, [re.split(r" {2,}", row) for row in rows]


@pytest.mark.parametrize("doubt", CLASSES)
def test_each_printed_row_can_be_pasted(school, doubt):
    heading, rows = printed_rows(raise_doubt(school, doubt))
    assert len(rows) == len(CLASSES[doubt].answers)
    for row, meaning in rows:
        write_tree(school, {"decided.csv": f"{heading}\n{row}\n"})
        assert settle(school) == answer(doubt, meaning)


def test_the_rows_of_different_doubts_share_one_heading(school):
    hand_in(school, 1, {
        "roster.csv": f'name\n{ANN}\n{BO}\n"Cork, Cy"\n', "class/Ann Jo Ash/a.py": SMALL_DOUBLE,
        f"class/{BO}/one, final.py": DOUBLE, f"class/{BO}/two, final.py": SMALL_DOUBLE,
        "class/Cork, Cy/scan.pdf": "%PDF-1.4\n"})
    heading, rows = printed_rows(mark(school, *WITH_ROSTER, problems="", status=4).stdout)
    chosen = [row for row, meaning in rows if re.search(f"by {ANN}|one, final|no program", meaning)]
    write_tree(school, {"decided.csv": "\n".join([heading, *chosen])})
    assert settle(school) == 55
    assert sorted(scores(school / "out").values()) == [0, 55, 100]


@pytest.mark.parametrize("doubt", CLASSES)
def test_a_score_settles_every_doubt(school, doubt):
    raise_doubt(school, doubt)
    write_tree(school, {"decided.csv": f"student,score\n{ANN},42\n"})
    mark(school, "--adjustments", "decided.csv", problems="", status=None)
    assert scores(school / "out")[ANN] == 42


def test_doubts_are_printed_before_remarks(school):
    hand_in(school / "class", 1, {"ann/a.py": DOUBLE, "ann/b.py": WRONG, "bo/scan.pdf": "%PDF-"})
    printed = " ".join(mark(school, "class", status=4).stdout.split())
    ann, bo = students(school / "out").values()
    assert ann["score"] == 100
    assert (printed.index(bo["doubts"][0]["text"]["en"])
            < printed.index(ann["remarks"][0]["text"]["en"]))


def test_no_remark_claims_to_know_the_order_that_is_in_doubt(school):
    assert "is later than" not in " ".join(raise_doubt(school, "which-hand-in").split())


def test_work_with_no_owner_holds_the_mark_of_an_absentee(school):
    hand_in(school, 1, {"roster.csv": ROSTER, "class/xq7.py": DOUBLE, f"class/{BO}.py": DOUBLE})
    mark(school, *WITH_ROSTER, problems="", status=4)
    assert scores(school / "out") == {ANN: None, BO: 100, "xq7": None}


def test_a_doubt_that_cannot_change_the_mark_holds_nothing(school):
    hand_in(school, 1, {"east/ann.py": DOUBLE, "west/ann.py": "print(int(input()) << 1)\n",
                        "west/bo/one.py": DOUBLE, "west/bo/two.py": "print(int(input()) * 2)\n"})
    mark(school, "east", "west", "--each", "class")
    assert scores(school / "out") == {"ann": 100, "bo": 100}


def test_a_held_mark_is_blank_in_moodles_worksheet(school):
    raise_doubt(school, "draft")
    grades = {row["Full name"]: row["Grade"] for row in table(school / "out/moodle.csv")}
    assert (grades[ANN], float(grades[BO])) == ("", 100)


def test_a_held_mark_has_no_row_for_canvas(school):
    raise_doubt(school, "lateness")
    listed = [row["Student"] for row in table(school / "out/canvas.csv")]
    assert BO in listed and ANN not in listed


@pytest.mark.parametrize("files", [TWO_FILES, {"scan.pdf": "%PDF-1.4\n"}], ids=["two", "pdf"])
def test_gradescope_gets_the_provisional_score_and_the_reason(school, files):
    hand_in(school / "submission", 1, files)
    mark(school, "submission", "--student", "ann", "--gradescope", "scope.json")
    held, = students(school / "out").values()
    sent = json.loads((school / "scope.json").read_text())
    assert sent["score"] == held["provisional_score"] and sent["score"] is not None
    output = " ".join(part.get("output", "") for part in [sent, *sent["tests"]])
    assert held["doubts"][0]["text"]["en"] in " ".join(output.split())


def test_a_penalty_leaves_lateness_in_doubt(school):
    raise_doubt(school, "lateness")
    write_tree(school, {"less.csv": f"student,penalty\n{ANN},2\n"})
    mark(school, "--adjustments", "less.csv", problems="", status=4)


def test_lateness_matters_to_marks_by_hand_too(school):
    hand_in(school, 1, {
        "week.yaml": "problems: [p]\nmanual: {style: 20}\nlate: {penalty: 10%, per: day}\n",
        "class/ann_LATE_1_71_a.py": WRONG, "style.csv": "student,style\nann,20\n"})
    mark(school, "class", "--assignment", "week.yaml", "--adjustments", "style.csv", problems="",
         status=4)
    assert [doubt["id"] for doubt in students(school / "out")["ann"]["doubts"]] == ["lateness"]


def test_lateness_is_asked_only_once_the_work_is_known_to_count(school):
    hand_in(school, 1, {
        "roster.csv": f"name\n{ANN}\n", "class/aash.py": DOUBLE,
        "week.yaml": "problems: [p]\ndeadline: 2024-03-01\nlate: {penalty: 10%, per: day}\n"})
    mark(school, "class", "--assignment", "week.yaml", "--roster", "roster.csv", problems="",
         status=4)
    doubts = [doubt for each in students(school / "out").values() for doubt in each["doubts"]]
    assert {doubt["id"] for doubt in doubts} == {"whose-work"}


def test_the_row_that_is_offered_for_a_namesake_is_taken(school):
    hand_in(school, 1, {"roster.csv": f"name,email\n{ANN},a@x.example\n{ANN},b@x.example\n",
                        "class/" + moodle(ANN, 101): DOUBLE})
    heading, rows = printed_rows(mark(school, *WITH_ROSTER, problems="", status=4).stdout)
    row = next(row for row, _ in rows if "a@x.example" in row)
    write_tree(school, {"decided.csv": f"{heading}\n{row}\n"})
    mark(school, "--adjustments", "decided.csv", problems="")
    assert sorted(scores(school / "out").values()) == [0, 100]


def test_a_whole_name_is_not_taken_for_a_part_of_another(school):
    hand_in(school, 1, {"class/kim.py": DOUBLE, "class/kim (old).py": DOUBLE,
                        "less.csv": "student,penalty\nkim,5\n"})
    mark(school, "class", "--adjustments", "less.csv")
    assert scores(school / "out") == {"kim": 95, "kim (old)": 100}


def test_a_problem_that_counts_for_nothing_holds_no_mark(school):
    hand_in(school, 1, {"week.yaml": "problems: {p: 0, q: 1}\n", "class/ann/one.py": DOUBLE,
                        "class/ann/two.py": DOUBLE + "# again\n"})
    mark(school, "class", "--assignment", "week.yaml", problems="")
