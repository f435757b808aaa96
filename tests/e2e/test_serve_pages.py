"""The check page and the practice page, in headless Chromium."""

import contextlib
import http.client
import json
import re
import socket
import threading

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import Tab, chromium
from harness import SUBMISSIONS
from problem_files import CAPPED_SUM, EXAMPLES, READ, SUM, write
from server import Server

WRONG = (EXAMPLES / "from-statement/sol.py").read_text()
RIGHT = (EXAMPLES / "from-statement/right.py").read_text()
JUDGE = """<meta charset="utf-8"><h1>Street Lamps</h1><p>Time limit: 2 seconds</p>
<p>How far apart are the closest two of N lamps?</p><h2>Constraints</h2>
<ul><li>2 ≤ N ≤ 2×10<sup>5</sup></li><li>0 ≤ X<sub>i</sub> ≤ 10<sup>9</sup></li>
<li>No X<sub>i</sub> offends the mayor.</li></ul>
<h2>Input</h2><pre>N\nX<sub>1</sub> ... X<sub>N</sub></pre><h2>Output</h2><p>Print it.</p>
<h2>Sample Input 1</h2><pre>4\n20 1 9 7</pre><h2>Sample Output 1</h2><pre>2</pre>"""
ATTACK = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'


@pytest.fixture(scope="module")
def driver():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server():
    with Server("--budget", 2, "--fix-budget", 120) as running:
        yield running


@pytest.fixture
def tab(driver, server):
    opened = Tab(driver, server.link)
    opened.script("localStorage.clear(); sessionStorage.clear()")
    opened.emulate()
    opened.reload()
    opened.complaints()
    return opened


def press(tab, key):
    ActionChains(tab.driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()


def rule_rows(tab):
    return {row.text.split("\n")[0]: row.text.split("\n")[1:-1] for row in tab.all(".rule")}


def test_from_a_pasted_statement_to_an_applied_fix(driver, server, tab, tmp_path):
    driver.get((write(tmp_path, {"judge.html": JUDGE}) / "judge.html").as_uri())
    press(tab, "a")
    press(tab, "c")
    tab = Tab(driver, server.link)
    tab.click("#statement")
    press(tab, "v")
    tab.find("#notes", "1 sample")
    tab.find(".rule", "200,000")
    rows = rule_rows(tab)
    assert rows["2 ≤ N ≤ 2×10^5"] == ["2 ≤ N ≤ 200,000"], rows
    assert rows["No X_i offends the mayor."] == ["Not understood"]

    tab.drop("#program .editor", "sol.py", ("# 가로등\n" + WRONG).encode("cp949"))
    tab.code("accepted", RIGHT)
    tab.find("#program select", "Python (detected)")
    press(tab, Keys.ENTER)
    assert tab.find(".printed mark").text == "1000000"
    tab.find("#show-fix")
    assert not tab.all(".repair, .suspect-line")
    tab.click("#show-line")
    assert "best = 1000000" in tab.find(".suspect-line").text and not tab.all("#apply, .added")
    tab.click("#show-fix")
    tab.click("#apply")
    tab.find(".badge.pass")
    assert re.search(r"counterexamples: \d fixed, 0 still", tab.find(".findings").text)
    assert tab.code("program") == "# 가로등\n" + WRONG.replace("1000000", "10**18")

    tab.reload()
    tab.find(".rule", "200,000")
    assert "10**18" in tab.code("program") and tab.code("accepted") == RIGHT
    assert tab.complaints() == []


def test_a_rule_is_corrected_in_place_and_an_input_is_edited(tab):
    tab.paste("#statement", {"text/html": JUDGE})
    tab.code("program", WRONG)
    tab.code("accepted", RIGHT)
    tab.click("#run")
    tab.click(".edit-input")
    field = tab.find("#trial textarea")
    assert field.get_attribute("value").split() == tab.find(".input").text.split()
    field.clear()
    field.send_keys("2\n5 8", Keys.CONTROL, Keys.ENTER)
    assert tab.find("#trial .printed").text == "3"

    def correct(text):
        rule = tab.find(".rule input")
        rule.send_keys(Keys.CONTROL, "a")
        rule.send_keys(text, Keys.ENTER)

    tab.find(".rule", "X_i ≤ 10^9").find_element("css selector", "button").click()
    assert tab.find(".rule input").get_attribute("value") == "0 ≤ X ≤ 10^9"
    correct("0 <= Y <= 1000")
    tab.find("#problem-error", "unknown name Y")
    correct("0 <= X <= 1000")
    tab.find(".chip", "0 ≤ X ≤ 1,000")
    tab.click("#run")
    tab.find("#results .badge.pass")


def test_a_board_replays_and_fits_a_phone_in_korean(tab):
    tab.click("#language")
    tab.find("#run", "반례 찾기")
    tab.emulate("dark", 340)
    tab.click("#pick option", "13459")
    tab.code("program", (SUBMISSIONS / "13459/wrong_answer/fails_at_29_percent.py").read_text())
    tab.click("#run")
    tab.find(".picture")
    tab.click("#stop")
    tab.find("#status", "중지했습니다")
    tab.click("[data-go=next]")
    assert "(1/" in tab.find(".step").text
    assert tab.script("return document.documentElement.scrollWidth") == 340
    assert tab.find("#results .printed").rect["y"] > tab.find("#results .expected").rect["y"]


def test_errors_are_named_and_placed(tab):
    tab.click("#run")
    tab.find("#run-error", "Paste your program first")
    tab.code("program", "#include <stdio.h>\nint main() {\n  return x;\n}")
    tab.click("#run")
    tab.find("#run-error", "Paste the statement")
    tab.drop("#statement", "a.pdf", b"%PDF-1.4")
    tab.find("#problem-error", "a.pdf: It is not a text file")
    tab.click("#pick option", "13460")
    tab.click("#run")
    assert "return x" in tab.find(".error-line", "undeclared").text
    tab.click("#program .CodeMirror")
    ActionChains(tab.driver).send_keys(Keys.ESCAPE, Keys.TAB).perform()
    assert tab.driver.switch_to.active_element == tab.find("#run")


def test_a_time_out_has_a_plot(tab):
    tab.paste("#statement", {"text/html": JUDGE.replace("2 seconds", "0.2 seconds")})
    tab.code("accepted", RIGHT)
    tab.code("program", """#include <stdio.h>
int n; volatile int x[200000];
int main() {
  int best = 2e9;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", (int*)x + i);
    for (int j = 0; j < i; j++) { int d = x[i] - x[j]; if (d < 0) d = -d; if (d < best) best = d; }
  }
  printf("%d", best);
}""")
    tab.click("#run")
    tab.find(".growth", "N = ")
    assert len(tab.all(".growth circle")) > 1 and tab.all("a[download]")


def test_statements_code_and_output_stay_text(tab):
    escaped = ATTACK.replace("<", "&lt;")
    tab.paste("#statement", {"text/html": JUDGE.replace("the mayor", escaped + ATTACK)
                             + r"<p>$\href{javascript:window.ran=1}{x}$</p>"})
    tab.code("program", f"print({ATTACK!r})")
    tab.click("#run")
    assert tab.find(".printed").text == ATTACK
    assert ATTACK in tab.find(".statement").get_attribute("textContent")
    assert tab.script(
        "return [window.ran, document.querySelector('main :is(img, script, a)')]") == [
        None, None]


def test_competitive_companion_fills_the_page_in(tab, server):
    tab.paste("#statement", {"text/html": JUDGE})
    port = int(re.search(r"\(port (\d+)\)", server.log.read_text())[1])
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as extension:
        extension.request("POST", "/", json.dumps({
            "name": "A. Sum", "timeLimit": 1000, "memoryLimit": 256,
            "tests": [{"input": "2\n3 4\n", "output": "7\n"}, {"input": "3\n1 2 9", "output": "12"}]
        }), {"Content-Type": "application/json"})
        assert extension.getresponse().status == 200
    tab.find(".undo", "Received A. Sum")
    tab.code("program", CAPPED_SUM)
    tab.click("#run")
    tab.find(".notice", "It fails 1 of the problem's 2 samples")
    tab.click(".undo button")
    tab.find(".statement", "Street Lamps")


@contextlib.contextmanager
def forwarded(port):
    """Another port that leads to this one, as an editor makes for a container."""
    def pump(source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def accept():
        with contextlib.suppress(OSError):
            while ends := (door.accept()[0], socket.create_connection(("127.0.0.1", port))):
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=pump, args=pair, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as door:
        threading.Thread(target=accept, daemon=True).start()
        yield door.getsockname()[1]


def test_a_student_practises_through_a_forwarded_port(driver, tmp_path):
    write(tmp_path, {
        "week.yaml": "problems: [sum, 13459]\n", "sum/problem.yaml": "format: 1\ntitle: Sum\n",
        "sum/statement.md": "# Sum\n\nAdd up $a_1, \\dots, a_n$.\n", "sum/reference.py": SUM,
        "sum/input.yaml": "input:\n  - n: 1..50\n  - a: {array: n, of: -9..9}\n",
        "sum/samples/1.in": "2\n1 2\n", "sum/samples/1.out": "3\n"})
    with Server("--practice", "week.yaml", "--cases", 30, "--reveal", "input",
                cwd=tmp_path) as server, forwarded(server.port) as port:
        tab = Tab(driver, f"http://localhost:{port}{server.path}")
        tab.emulate()
        tab.complaints()
        assert tab.all(".statement .katex") and tab.all(".statement pre")[0].text == "2\n1 2"
        tab.drop("#program .editor", "a.py", (READ + "print(abs(sum(a)))").encode())
        tab.find("#program select", "Python (detected)")
        tab.click("#run")
        tab.find("#status", "Finished")
        assert tab.find(".expected").text == "-" + tab.find(".printed").text
        assert not tab.all("#trial, .edit-input, #show-fix")
        tab.click("#pick option", "13459")
        assert tab.code("program") == ""
        tab.click("#pick option", "Sum")
        tab.code("program", tab.code("program").replace("abs", ""))
        tab.click("#run")
        tab.find(".notice", "no promise of full marks")
        assert tab.complaints() == []
        server.stop()
        tab.click("#run")
        tab.find("#run-error", "The server does not answer")
