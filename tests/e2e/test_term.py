"""One assignment through a term, with the gradebook files checked after every step."""

from classroom import write_tree
from course_files import (DOUBLE, SMALL_DOUBLE, WRONG, changes, hand_in, make_problems, mark,
                          moodle, table, worksheet)

PEOPLE = [("Ann Ash", ""), ("Bob Bay", ""), ("Cy Cork", ""), ("Di Dale", "Red"), ("Ed Elm", "Red"),
          ("Flo Fir", "")]
NAMES = [name for name, _ in PEOPLE]


def test_a_term(tmp_path):
    school = make_problems(tmp_path)
    out = school / "out"

    def gradebooks_hold(*marks):
        expected = dict(zip(NAMES, map(str, marks), strict=True))
        assert {row["name"]: row["score"] for row in table(out / "grades.csv")} == expected
        assert {row["Full name"]: row["Grade"] for row in table(out / "moodle.csv")} == expected
        # A new column in Canvas leaves out those with no program.
        canvas = {row["Student"]: row["Coin change"] for row in table(out / "canvas.csv")[1:]}
        assert {name: canvas.get(name, "0") for name in NAMES} == expected

    def changed():
        return {name: why for name, (_, _, why) in changes(out).items()}

    # The download. The last test has a wrong answer, which favours a wrong program.
    write_tree(school, {"sheet.csv": worksheet(*PEOPLE), "p/tests/2.out": "10\n"})
    hand_in(school / "first.zip", 1, {moodle("Ann Ash", 1): DOUBLE, moodle("Bob Bay", 2): WRONG})
    mark(school, "first.zip", "--roster", "sheet.csv")
    gradebooks_hold(55, 0, 0, 0, 0, 0)

    # A late hand-in, by email.
    hand_in(school / "late", 3, {"Cy Cork/mine.py": SMALL_DOUBLE})
    mark(school, "late")
    gradebooks_hold(55, 0, 100, 0, 0, 0)
    assert changed() == {"Cy Cork": "There was no program to grade, and now there is mine.py."}

    # A resubmission, which the old download does not undo.
    hand_in(school / "again.zip", 5, {moodle("Bob Bay", 2): DOUBLE})
    mark(school, "again.zip", "first.zip")
    gradebooks_hold(55, 55, 100, 0, 0, 0)
    assert changed() == {"Bob Bay": "A different program was graded: a.py."}

    # A team, whose group has Flo's number.
    hand_in(school / "teams.zip", 6, {moodle("Red", 6): DOUBLE})
    mark(school, "teams.zip")
    gradebooks_hold(55, 55, 100, 55, 55, 0)
    assert list(changed()) == ["Di Dale", "Ed Elm"]

    # Overrides.
    write_tree(school, {"mine.csv": "student,score,penalty\nFlo Fir,70,\nBob Bay,,10\n"})
    mark(school, "--adjustments", "mine.csv")
    gradebooks_hold(55, 45, 100, 55, 55, 70)
    assert changed() == {"Bob Bay": "Points taken off by the teacher: 10.",
                         "Flo Fir": "The teacher set the score to 70 of 100."}

    # The corrected test counts once the suite is frozen again, when the downloads are long gone.
    write_tree(school, {"p/tests/2.out": "14\n"})
    for name in ("first.zip", "again.zip", "teams.zip", "late/Cy Cork/mine.py", "mine.csv"):
        (school / name).unlink()
    assert "--refreeze" in mark(school).stderr
    gradebooks_hold(55, 45, 100, 55, 55, 70)
    mark(school, "--refreeze")
    gradebooks_hold(100, 90, 55, 100, 100, 70)
    assert list(changed()) == NAMES[:5]
    assert all(why.startswith("The tests ") for why in changed().values())

    # A regrade with nothing new runs nothing and changes nothing.
    assert "0 had to be run" in mark(school).stderr
    gradebooks_hold(100, 90, 55, 100, 100, 70)
    assert changed() == {}

    # An override is withdrawn.
    write_tree(school, {"mine.csv": "student,score\nFlo Fir,70\n"})
    mark(school, "--adjustments", "mine.csv")
    gradebooks_hold(100, 100, 55, 100, 100, 70)
    assert changed() == {"Bob Bay": "No longer applies: Points taken off by the teacher: 10."}
