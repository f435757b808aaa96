"""Wording, warnings about the tests, marks by hand, comments, and programs that are alike."""

import csv
import json
import re

import pytest

from harness import grader, report
from problem_files import write

SIGN = """n = int(input())
if n > 0:
    print("The number is positive")
elif n < 0:
    print("The number is negative")
else:
    print("The number is zero")
"""
VALUES = [5, 7, 12, 3, 44, 9, 8, -2, -15, 0]
WORDS = ["positive"] * 7 + ["negative"] * 2 + ["zero"]
LAB = {"p/problem.yaml": "title: Sign\n", "p/reference.py": SIGN,
       "p/samples/1.in": "-1\n", "p/samples/1.out": "The number is negative\n",
       **{f"p/tests/{i}.in": f"{n}\n" for i, n in enumerate(VALUES)},
       **{f"p/tests/{i}.out": f"The number is {word}\n" for i, word in enumerate(WORDS)},
       "week.yaml": "problems: [p]\nmax_score: 80\nmanual: {Style: 20}\n",
       "class/ann.py": SIGN, "class/bo.py": SIGN.replace('")', '.")'),
       "class/cy.py": SIGN.replace("n > 0", "n >= 0")}


def grade(folder, *options, status=0):
    return grader("grade", "--out", "out", "--search-cases", 0, *options, cwd=folder, status=status)


def results(folder):
    return json.loads((folder / "out/results.json").read_text())


def totals(folder):
    return {each["name"]: each["score"] for each in results(folder)["totals"]}


def gradebook(folder, name="grades.csv"):
    return list(csv.DictReader((folder / "out" / name).read_text("utf-8-sig").splitlines()))


def words(done):
    return " ".join(done.stdout.split())


def test_wording_is_named_first_and_has_a_price(tmp_path):
    write(tmp_path, {**LAB, "class/dee.py": SIGN.replace("n > 0", "n < 0", 1)})
    said = words(grade(tmp_path, "class", "--problem", "p"))
    assert said.startswith("1 of 4 students lose marks to wording alone: bo.")
    assert "always prints 'The number is positive' would earn 63%" in said
    assert "like 'The number is zero' would lose only 9%" in said
    assert totals(tmp_path) == {"ann": 100, "bo": 0, "cy": 91, "dee": 9}
    page = (tmp_path / "out/feedback/bo.html").read_text()
    assert "only the wording differs" in page and "Line 1 of your output" in page
    assert "wording alone" not in words(grade(tmp_path, "--penalty", "wording=10"))
    grade(tmp_path, "--penalty", "layout=5%", "--drop-case", "tests/9")
    assert totals(tmp_path) == {"ann": 100, "bo": 90, "cy": 100, "dee": 0}
    grade(tmp_path, "--drop-case", "-", "--compare", "numbers")
    assert totals(tmp_path) == {"ann": 100, "bo": 100, "cy": 91, "dee": 9}


@pytest.mark.parametrize("options, cause", [
    (["--penalty", "wordng=1"], "did you mean 'wording'"), (["--penalty", "wording"], "FAULT="),
    (["--penalty", "wording=101"], "0 to 100"), (["--drop-case", "tests/77"], "no case")])
def test_a_wrong_option_is_refused(tmp_path, options, cause):
    write(tmp_path, LAB)
    assert cause in grade(tmp_path, "class", "--problem", "p", *options, status=2).stderr


def test_a_lenient_comparison_goes_by_what_programs_do(tmp_path):
    write(tmp_path, {
        "t/1.in": "2 3\n", "t/1.out": "Enter 2 numbers: The sum is 5\n",
        "t/2.in": "4 5\n", "t/2.out": "Enter 2 numbers: The sum is 9\n",
        "ref.py": "print(sum(map(int, input().split())))",
        "a.py": "print('Total:', sum(map(int, input('Type 2, please ').split())), 'in all')",
        "b.py": "print('Total:', max(map(int, input('Type 2, please ').split())), 'in all')"})
    options = ["--tests", "t", "--reference", "ref.py", "--compare", "numbers", "--cases", 30]
    assert report("check", "a.py", *options, cwd=tmp_path, status=0)["cases_run"] == 30
    assert report("check", "b.py", *options, cwd=tmp_path, status=1)["samples"]["passed"] == 0


def test_a_total_is_held_until_its_parts_are_in(tmp_path):
    write(tmp_path, {**LAB, "roster.txt": "ann\nbo\ncy\nabsent\n",
                     "a.csv": "student;STYLE;line;note\nann;17,5;;\nbo;50%;;\n"
                              "ann;;2;<b>Say why</b>\nann;;ann.py:90;Lost\n"})
    said = words(grade(tmp_path, "class", "--assignment", "week.yaml", "--roster", "roster.txt",
                       status=4))
    assert "until you mark Style: 3" in said and gradebook(tmp_path, "canvas.csv")[1:] == []
    grade(tmp_path, "--adjustments", "a.csv", status=4)
    assert totals(tmp_path) == {"ann": 97.5, "bo": 10, "cy": None, "absent": 0}
    row = next(each for each in gradebook(tmp_path) if each["name"] == "ann")
    assert (row["score"], row["max_score"], row["Style"]) == ("97.5", "100", "17.5")
    page = (tmp_path / "out/feedback/ann.html").read_text()
    assert "Style: 17.5 / 20" in page and "line 90 of a file that was not" in page
    assert "n &gt; 0:\n</mark>" in page and "Line 2: &lt;b&gt;Say why" in page
    write(tmp_path, {"a.csv": "student,style,score\nann,20,\nbo,0,\ncy,,55\n"})
    grade(tmp_path, "--adjustments", "a.csv")
    assert totals(tmp_path) == {"ann": 100, "bo": 0, "cy": 55, "absent": 0}


@pytest.mark.parametrize("table, cause", [
    ("student,style\nann,21\n", "more than the maximum of 20"),
    ("student,style\nann,1\nann,2\n", "also gives Style"),
    ("student,styl\nann,1\n", "did you mean 'style'"),
    ("student,line\nann,3\n", "needs a note"),
    ("student,line,note\nann,3-4,x\n", "is unclear"),
    ("student,show\nann,tests/77\n", "has no case")])
def test_a_wrong_cell_is_refused_with_its_line(tmp_path, table, cause):
    write(tmp_path, {**LAB, "a.csv": table})
    said = grade(tmp_path, "class", "--assignment", "week.yaml", "--adjustments", "a.csv",
                 status=2).stderr
    assert cause in said and "a.csv:" in said


def test_a_student_sees_the_failed_sample_and_a_case_that_is_appealed(tmp_path):
    write(tmp_path, {**LAB, "p/samples/1.in": "-3107\n", "p/input.yaml": "input: [n: -9999..9999]",
                     "class/dee.py": SIGN.replace("n < 0", "n < -5000")})
    grade(tmp_path, "class", "--problem", "p", "--reveal", "line")
    page = (tmp_path / "out/feedback/dee.html").read_text()
    assert "start there" in page and "<samp>-3107" in page and "<samp>-15" not in page
    assert "Validity" not in page and "small edits" not in page
    write(tmp_path, {"a.csv": "student,show\ndee,tests/8\n"})
    grade(tmp_path, "--adjustments", "a.csv", "--reveal", "verdict")
    assert "<samp>-15" in (tmp_path / "out/feedback/dee.html").read_text()
    assert "<samp>-15" not in (tmp_path / "out/feedback/cy.html").read_text()


LONG = SIGN + "".join(f"value{i} = [n + {i}, max(n, {i})]\n" for i in range(5))


def test_programs_that_are_the_same_are_listed_and_written_out(tmp_path):
    renamed = "# mine\n" + LONG.replace("value", "x").replace(" = ", "=")
    starter = LONG.replace("max", "pow")
    write(tmp_path, {
        **LAB, "week.yaml": "problems: [p]\nstarter: starter.py\n", "starter.py": starter,
        "teams.csv": "name,group\numa,Red\nvic,Red\n", "class/ann2.py": SIGN,
        "class/dee.py": LONG, "class/eve.py": renamed, "class/fay.py": LONG.replace("max", "min"),
        "class/s1.py": starter, "class/s2.py": starter, "class/Red/a.py": LONG + "n += 1\n"})
    said = words(grade(tmp_path, "class", "--assignment", "week.yaml", "--teams", "teams.csv"))
    assert "may be chance" not in said
    write(tmp_path, {"starter.py": SIGN, "class/s1.py": SIGN, "class/s2.py": SIGN})
    assert "p: dee; eve" in words(grade(tmp_path, "class"))
    assert results(tmp_path)["similar"] == [{"problem": "p", "students": ["dee", "eve"]}]
    assert totals(tmp_path)["dee"] == totals(tmp_path)["eve"] == 100
    assert (tmp_path / "out/sources/p/eve/eve.py").read_text() == renamed
    assert len([*(tmp_path / "out/sources/p").glob("[uv]*")]) == 1
    assert not re.search(r"\beve\b", (tmp_path / "out/feedback/dee.html").read_text())
