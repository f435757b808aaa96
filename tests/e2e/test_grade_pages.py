"""The teacher's page and the students', in a browser."""

import pytest
from classroom import ALLOWS_ELEVEN, RIGHT, write_tree
from harness import grader
from selenium.webdriver.common.by import By
from test_page import browser  # noqa: F401

MARKUP = "<img src=x onerror=alert(1)> #1"
CLASS = {"Ann.py": RIGHT, "Bongsu.py": ALLOWS_ELEVEN, "Cyrus.py": ALLOWS_ELEVEN + "\n",
         f"{MARKUP}.py": "def ("}


def grade(folder, *arguments):
    grader("grade", "class", "--problem", 13460, "--out", "out", "--search-cases", 0, *arguments,
           cwd=folder, status=0)


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    write_tree(folder / "class", CLASS)
    return folder


def texts(driver, selector):
    return [element.text for element in driver.find_elements(By.CSS_SELECTOR, selector)]


def test_the_class_page_counts_sorts_and_links(browser, school):  # noqa: F811
    grade(school)
    browser.get((school / "out/index.html").as_uri())
    assert sum(map(int, texts(browser, ".histogram b"))) == 4
    assert texts(browser, ".mistake h3") == ["2 allows-11-tilts", "1 CE"]
    assert "###" in texts(browser, ".mistake pre")[0]
    for order in ([MARKUP, "Bongsu", "Cyrus", "Ann"], ["Ann", "Bongsu", "Cyrus", MARKUP]):
        browser.find_elements(By.CSS_SELECTOR, "thead button")[1].click()
        assert texts(browser, "tbody th") == order
    browser.find_element(By.LINK_TEXT, MARKUP).click()
    assert texts(browser, "h1") == [MARKUP]
    assert browser.find_elements(By.TAG_NAME, "img") == []


@pytest.mark.parametrize("reveal", ["verdict", "input", "diagnosis"])
def test_a_feedback_page_holds_only_what_it_may(school, reveal):
    grade(school, "--reveal", reveal)
    page = (school / "out/feedback/Bongsu.html").read_text()
    assert "Cyrus" not in page
    assert ("#####" in page) == (reveal != "verdict")
    assert ("allows-11-tilts" in page) == (reveal == "diagnosis")


# What is wider than the page, or spills out of its own box. Only program text may scroll.
OVERFLOWING = """
document.querySelectorAll('details').forEach((part) => { part.open = true; });
return [...document.querySelectorAll('html, main *:not(pre, pre *, .code, .code *)')]
    .filter((box) => box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.outerHTML.slice(0, 80));
"""


def test_pages_with_several_problems_fit_a_phone_and_a_desk(browser, tmp_path):  # noqa: F811
    names = [f"exercise_with_a_long_name_{letter}" for letter in "abcdef"]
    for name in names:
        write_tree(tmp_path, {
            f"{name}/problem.yaml": "title: Echo", f"{name}/tests/1.in": "1\n",
            f"{name}/tests/1.out": "1\n", f"class/{'Ann' * 20}/{name}.py": "print(1)",
            f"class/Bo/{name}.py": f"print(2)  # {'long' * 80}"})
    grader("grade", "class", *(word for name in names for word in ("--problem", name)),
           "--out", "out", "--search-cases", 0, cwd=tmp_path, status=0)
    try:
        for width in (320, 700, 1200):
            browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
                "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
            for page in ("index.html", "feedback/Bo.html"):
                browser.get((tmp_path / "out" / page).as_uri())
                assert browser.execute_script(OVERFLOWING) == [], (width, page)
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
