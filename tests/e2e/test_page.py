"""The page that --out writes, in headless Chromium."""

import json

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from browser import chromium
from harness import SUBMISSIONS, grader
from planted import write


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


def page_for(folder, program, *arguments):
    config = write(folder / "config.yaml", "search: {minimise_runs: 100, cases_after_failure: 0}")
    grader("check", program, "--problem", 13459, "--config", config, "--out", folder, *arguments,
           status=1)
    return folder / "index.html"


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return page_for(tmp_path_factory.mktemp("page"),
                    SUBMISSIONS / "13459/wrong_answer/fails_at_29_percent.py", "--budget", 0)


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def test_the_files_agree_with_the_page(browser, page):
    browser.get(page.as_uri())
    found = json.loads((page.parent / "report.json").read_text())["counterexamples"]
    saved = {path.read_text(): path.with_suffix(".ans").read_text()
             for path in page.parent.glob("*.in")}
    assert saved == {each["input"]: each["expected"] for each in found}
    assert find(browser, ".input").get_attribute("textContent") == found[0]["input"]
    assert find(browser, ".diagnosis code").text == found[0]["mistakes"][0]
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_buttons_and_keys_step_through_the_replay(browser, page):
    browser.get(page.as_uri())
    found = json.loads((page.parent / "report.json").read_text())["counterexamples"][0]
    frames = ["".join(frame["rows"]) for frame in found["replays"][0]["frames"]]

    def shown():
        return frames.index(find(browser, ".picture").get_attribute("textContent"))

    last = len(frames) - 1
    find(browser, "body").send_keys(Keys.ARROW_RIGHT)
    assert shown() == 1
    for way, step in [("last", last), ("next", last), ("back", last - 1), ("first", 0),
                      ("back", 0), ("next", 1)]:
        find(browser, f"[data-go={way}]").click()
        assert shown() == step
    for key, step in [(Keys.END, last), (Keys.ARROW_LEFT, last - 1), (Keys.HOME, 0)]:
        find(browser, ".replay").send_keys(key)
        assert shown() == step


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_in_either_scheme(browser, page, scheme):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": True})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                            {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
    browser.get(page.as_uri())
    assert browser.execute_script("return document.documentElement.scrollWidth") == 320
    red = int(find(browser, "body").value_of_css_property("background-color")[5:].split(",")[0])
    assert (red < 64) == (scheme == "dark")


def test_a_programs_markup_stays_text_on_a_korean_page(browser, tmp_path):
    markup = "</samp><script>document.title='x'</script>{{code}}"
    program = write(tmp_path / "<i>.py", f"print({markup!r})\n")
    browser.get(page_for(tmp_path, program, "--lang", "ko", "--cases", 7).as_uri())
    assert browser.title == "<i>.py: 틀렸습니다"
    assert find(browser, ".printed").text.splitlines()[0] == markup
    assert find(browser, "html").get_attribute("lang") == "ko"
