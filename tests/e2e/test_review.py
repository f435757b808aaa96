"""The review page, and what its decisions do to a results folder."""

import fcntl
import io
import json
import shutil
import signal
import zipfile

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import Tab, chromium
from harness import ROOT, grader
from problem_files import write
from server import Server, events
from test_manual_marks import LAB, SIGN, grade, gradebook, results, totals

ZERO = SIGN.replace("n > 0", "n >= 0")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("lab"), {
        **LAB, "class/dee.pdf": "", "class/eve.py": "# <img src=x onerror=alert(1)>\n" + ZERO,
        "class/fay/one.py": SIGN, "class/fay/two.py": ZERO})
    grade(folder, "class", "--assignment", "week.yaml", status=4)
    return folder


@pytest.fixture
def folder(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "lab")


@pytest.fixture
def server(folder):
    with Server("--results", "out", cwd=folder) as running:
        yield running


def decide(server, *decisions, version=None):
    return server.ask("decide", {"version": version or server.post("overview")["version"],
                                 "decisions": decisions})


def style(student, value):
    return {"student": student, "column": "style", "value": str(value)}


def test_a_teacher_reviews_a_class(server, folder):
    with chromium() as driver:
        tab = Tab(driver, server.link)

        def saved(count):
            log = folder / "out/review.jsonl"
            tab.until(lambda: log.exists() and len(log.read_text().splitlines()) >= count)

        assert "dee" in tab.all(".panel .item")[0].text
        tab.click(".doubt button", "There is no program")
        tab.click(".doubt button", "one.py")
        tab.until(lambda: not tab.all(".doubt"))

        tab.click("button", "Preview taking off only 10%")
        assert tab.find(".list tbody").text.startswith("bo 0 72")
        tab.click("button", "Cancel")
        assert json.loads((folder / "out/results.json").read_text())["run"]["penalties"][
            "wording"] == 100
        tab.find("#penalty-wording").clear()
        tab.find("#penalty-wording").send_keys("25")
        tab.click("#preview")
        assert tab.find(".list tbody").text.startswith("bo 0 60")
        tab.click("#apply-regrade")

        tab.click(".group summary", "all 2")
        tab.find(".group textarea").send_keys("Zero is not positive.")
        tab.click("button", "Give it to all 2")
        saved(5)

        tab.click("a", "Start marking")
        tab.click(".line", "elif")
        tab.find(".comment-form textarea").send_keys("- <b>Nice</b>", Keys.CONTROL, Keys.ENTER)
        tab.find(".comment", "- <b>Nice</b>")
        tab.find(".manual-part input").send_keys("25", Keys.ENTER)
        tab.find(".error", "more than the maximum of 20")
        tab.find(".manual-part input").send_keys(Keys.BACKSPACE * 2)
        for name, points in [("ann", 20), ("bo", 15), ("cy", 10), ("dee", 0), ("eve", 5)]:
            tab.until(lambda: tab.script("return document.querySelector('nav select')"
                                         ".selectedOptions[0].text") == name)
            tab.find(".manual-part input").send_keys(str(points), Keys.CONTROL, Keys.ENTER)
        tab.find(".panel h2", "one.py")
        tab.find(".manual-part input").send_keys("18", Keys.ENTER)
        tab.find("#total", "98 / 100")
        ActionChains(driver).send_keys(Keys.ESCAPE, "p").perform()
        tab.find(".line", "<img src=x")
        tab.click("summary", "Failed cases")
        tab.click("button", "Show it to the student")
        tab.find("button", "Hide it again")
        tab.click("#as-student")
        shown = tab.find(".feedback").text
        assert "Style: 5 / 20" in shown and "Zero is not positive." in shown
        assert "tests/9, which your teacher has chosen to show" in shown
        tab.emulate("dark", 360)
        for view in ("#student/eve", "#regrade", "#history", "#"):
            tab.script("location.hash = arguments[0]", view)
            tab.until(lambda: tab.script("return document.documentElement.scrollWidth") == 360)
        assert [text for text in tab.complaints() if "status of 400" not in text] == []

    expected = {"ann": "100", "bo": "75", "cy": "82.8", "dee": "0", "eve": "77.8", "fay": "98"}
    canvas = (folder / "out/canvas.csv").read_bytes()
    assert server.ask("download", {"name": "canvas.csv"})[1].encode() == canvas
    assert b"eve,,,,,77.8\r\n" in canvas
    with server.open("download", {"name": "feedback.zip"}) as response:
        page = zipfile.ZipFile(io.BytesIO(response.read())).read("feedback/ann.html").decode()
    assert "Line 4: - &lt;b&gt;Nice" in page
    assert {row["name"]: row["score"] for row in gradebook(folder)} == expected
    assert "No score changed" in grade(folder, "class").stdout
    assert {row["name"]: row["score"] for row in gradebook(folder)} == expected
    assert (folder / "out/feedback/ann.html").read_text() == page


def test_neither_a_second_tab_nor_a_grade_is_overwritten(server, folder):
    seen = server.post("overview")["version"]
    assert decide(server, style("ann", 20), version=seen)[0] == 200
    status, text = decide(server, style("ann", 1), version=seen)
    assert status == 409 and "Nothing was saved" in text
    seen = server.post("overview")["version"]
    grade(folder, status=4)
    assert decide(server, style("bo", 1), version=seen)[0] == 409
    assert server.ask("regrade", {"browser": "a", "version": seen, "preview": False})[0] == 409
    with open(folder / "out/.grader-results") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another grader is writing" in decide(server, style("bo", 1))[1]
    assert [totals(folder)[name] for name in ("ann", "bo")] == [100, None]


def test_decisions_are_made_all_together_or_not_at_all(server, folder):
    penalty = {"student": "cy", "column": "penalty", "value": "5"}
    assert decide(server, penalty)[0] == 200
    before = (folder / "out/adjustments.csv").read_bytes()
    for bad in (style("bo", "a lot"), style("nobody", 1), {**penalty, "value": "6", "adds": True},
                {**penalty, "column": "student"}):
        assert decide(server, style("ann", 20), bad)[0] == 400
    assert (folder / "out/adjustments.csv").read_bytes() == before
    [logged] = map(json.loads, (folder / "out/review.jsonl").read_text().splitlines())
    assert (logged["student"], logged["before"], logged["after"]) == ("cy", "", "5")
    assert logged["time"].endswith("Z")


def test_a_crash_before_the_reports_are_written_loses_nothing(server, folder):
    earlier = {name: (folder / "out" / name).read_bytes()
               for name in ("results.json", "grades.csv")}
    decide(server, style("ann", 20))
    server.stop(signal.SIGKILL)
    write(folder / "out", earlier)
    with Server("--results", "out", cwd=folder):
        assert totals(folder)["ann"] == 100 and gradebook(folder)[0]["score"] == "100"


def test_an_older_adjustments_file_does_not_undo_the_review(server, folder):
    write(folder, {"a.csv": "student,style,note\nann,1,=Good\nbo,2,\n"})
    grade(folder, "--adjustments", "a.csv", status=4)
    decide(server, style("ann", 20), style("bo", 20), style("cy", 20))
    write(folder, {"a.csv": "student,style,note\nann,1,=Good\nbo,3,\n"})
    said = grade(folder, "--adjustments", "a.csv", status=4).stderr
    assert "replaces the style of bo" in said and "kept from the review page: 2" in said
    assert [totals(folder)[name] for name in ("ann", "bo", "cy")] == [100, 3, 92.8]
    assert "note: =Good" in (folder / "out/feedback/ann.html").read_text()
    assert "'=Good" in (folder / "out/adjustments.csv").read_text()


def test_a_comment_does_not_move_to_a_new_hand_in(server, folder):
    start, end = server.post("student", name="cy")["problems"][0]["files"][0]["place"]
    decide(server, {"student": "cy", "problem": "p", "column": "note", "at": f"{start}2{end}",
                    "value": "Not >="})
    write(folder, {"late/cy.py": SIGN})
    grade(folder, "late", status=4)
    student = server.post("student", name="cy")
    assert student["problems"][0]["files"][0]["comments"] == []
    assert "line 2 of a file that was not the one graded: Not >=" in student["remarks"][-1]
    assert [each["files"][0]["text"] for each in student["hand_ins"]] == [SIGN, ZERO]


def test_a_preview_of_new_tests_changes_nothing_and_fixes_are_the_teachers_alone(server, folder):
    def regrade(**changes):
        body = {"browser": "a", "version": server.post("overview")["version"], **changes}
        with server.open("regrade", body) as response:
            return next(each for each in events(response) if each["event"] == "changes")["changes"]

    def files():
        return {file: file.read_bytes() for file in (folder / "out").rglob("*") if file.is_file()}

    write(folder, {"p/tests/9.in": "1\n", "p/tests/9.out": "The number is positive\n"})
    before = files()
    moves = regrade(preview=True, refreeze=True)
    assert {each["name"]: each["after"] for each in moves}["cy"] == "80" and files() == before
    regrade(preview=False, find_fixes=True)
    assert 'class="added"' in server.post("student", name="cy")["problems"][0]["findings"]
    assert results(folder)["students"][2]["fixes"][0]["changes"][0]["added"] == ["if n > 0:"]
    assert 'class="added"' not in (folder / "out/feedback/cy.html").read_text()


def test_it_has_the_check_pages_guards(server, folder):
    assert server.ask("/overview", {})[0] == 403
    assert server.ask("overview", {}, headers={"Origin": "http://page.example"})[0] == 403
    assert server.ask("download", {"name": "../week.yaml"})[0] == 400
    assert server.ask("regrade", {"browser": "a", "config": "x"})[0] == 400
    for options in (["--host", "127.0.0.1"], ["--practice", "p", "--host", "127.0.0.1"],
                    ["--compare", "exact"]):
        grader("serve", "--results", "out", "--port", 0, *options, cwd=folder, status=2)


@pytest.mark.parametrize("release", ["610cfc4", "0407e41"])
def test_a_released_folder_can_be_reviewed(tmp_path, release):
    shutil.copytree(ROOT / "tests/fixtures" / release / "results", tmp_path / "out")
    with Server("--results", "out", cwd=tmp_path) as server:
        name = server.post("overview")["students"][0]["name"]
        assert server.post("student", name=name)["problems"]
        assert decide(server, {"student": name, "column": "score", "value": "1"})[0] == 200
    assert totals(tmp_path)[name] == 1
