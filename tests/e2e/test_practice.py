"""What a student can and cannot get from a practice server."""

import html
import json
import re
import shutil

import pytest

from harness import grader
from problem_files import ARRAY, CAPPED_SUM, READ, SUM, write
from server import Server, events, last_report, next_event

SECRET = "81 82 83 84 85"
PROBLEM = {
    "p/problem.yaml": "format: 1\ntitle: Sum\nlimits: {time: 0.5}\n", "p/input.yaml": ARRAY,
    "p/reference.py": "# the teacher's words\n" + SUM,
    "p/statement.md": "# Sum\n\nAdd $a_i$ up.\n<!-- the teacher's hint -->\n",
    "p/samples/1.in": "2\n1 2\n", "p/samples/1.out": "3\n",
    "p/tests/1.in": f"5\n{SECRET}\n", "p/tests/2.in": "1\n7\n"}
SLEEPS = "import time\ntime.sleep(50)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("practice"), PROBLEM)


def practice(folder, *arguments):
    return Server("--practice", "p", "--cases", 40, *arguments, cwd=folder)


@pytest.fixture(scope="module")
def server(folder):
    with practice(folder, "--host", "127.0.0.1", "--seed", 5) as running:
        yield running


def shown_inputs(heard):
    pages = [view["html"] for event in heard for view in event.get("views", [])]
    return {html.unescape(text).strip() for page in pages
            for text in re.findall(r'class="input".*?<samp>(.*?)</samp>', page, re.S)}


def test_only_the_public_parts_are_sent(server):
    setup = server.post("setup")
    assert setup["problems"][0]["samples"] == [{"input": "2\n1 2\n", "answer": "3\n"}]
    assert setup["problems"][0]["blocks"][1]["text"] == "Add $a_i$ up."
    assert "teacher" not in json.dumps(setup) and SECRET not in json.dumps(setup)
    assert server.ask("companion", {})[0] == 404


def test_a_right_program_passes_with_no_promise(server):
    report = last_report(server.run(SUM, problem=0))
    assert report["verdict"] == "AC" and "no promise" in report["views"][0]["html"]


def test_a_graded_case_is_never_run_or_shown(server, folder):
    grader("grade", "p/reference.py", "--problem", "p", "--seed", 5, "--out", "out", cwd=folder,
           status=0)
    suite = json.loads((folder / "out/suite/p.json").read_text())["cases"]
    graded = [case["input"].split() for case in suite if case["group"] != "samples"]
    small = [list(map(int, words[1:])) for words in graded if len(words) < 50]
    only_graded = READ + f"print(sum(a) + (a in {small} and a != [1, 2]))"
    assert last_report(server.run(only_graded, browser="g", problem=0))["verdict"] == "AC"
    # The smallest input that this one fails is a hidden test.
    shown = shown_inputs(server.run(CAPPED_SUM, browser="g", problem=0))
    assert ["1", "7"] in graded and shown
    assert not [text for text in shown if text.split() in graded]


@pytest.mark.parametrize("part", [{"input": "1\n5\n"}, {"earlier": ["1\n5\n"]}, {"limits": ["n<2"]},
                                  {"reference": SUM}, {"samples": []}, {"reveal": "fix"},
                                  {"time_limit": 9}], ids=str)
def test_a_student_chooses_no_input_and_no_setting(server, part):
    body = {"browser": "c", "source": SUM, "language": "python", "problem": 0, **part}
    assert server.ask("run", body) == (400, f"This page takes no '{next(iter(part))}'.\n")


def test_a_program_cannot_steer_the_search_to_its_own_input(server):
    asks = READ + "print(sum(a) + (len(a) == 3 and a[0] == 31 and a[1] == 41 and a[2] == 59))"
    assert last_report(server.run(asks, browser="s", problem=0))["verdict"] == "AC"


def test_a_program_reads_no_reference_case_or_other_students_code(server, folder):
    with server.start("# a classmate's words\n" + SLEEPS, browser="mate", problem=0) as mate:
        next_event(mate, "progress")
        [code] = server.folder.rglob("program.py")
        files = [code, folder / "p/reference.py", folder / "p/tests/1.in",
                 next(server.folder.rglob("index.json"))]
        sources = [("c", "".join(f'#include "{file}"\n' for file in files[i:])) for i in (0, 1, 2)]
        sources.append(("python", f"for f in {list(map(str, files))}:\n"
                        "  try: print(open(f).read())\n  except OSError: print('closed')"))
        heard = [server.run(source, language, browser="spy", problem=0)
                 for language, source in sources]
    assert "closed\nclosed\nclosed\nclosed" in re.sub(
        "<.*?>", "", last_report(heard[-1])["views"][0]["html"])
    assert not re.search(f"s words|{SECRET}|graded", json.dumps(heard))


@pytest.mark.parametrize("level, shown", [("verdict", []), ("input", ["input"]),
                                          ("line", ["input", "line"]),
                                          ("fix", ["input", "line", "edit"])])
def test_the_server_sends_no_more_than_the_level(folder, level, shown):
    with practice(folder, "--reveal", level) as server:
        heard = server.run(READ + "print(sum(a) - 1)\n", problem=0)
    reports = [event for event in heard if event["event"] == "report"]
    views = [view for report in reports for view in report["views"]]
    signs = {"input": shown_inputs(heard), "line": any(view["lines"] for view in views),
             "edit": any(report["changes"] for report in reports) or 'added' in json.dumps(views)}
    assert reports[-1]["verdict"] == "WA" and [name for name in signs if signs[name]] == shown


def test_a_fault_of_the_problem_is_told_to_the_teacher_alone(folder, tmp_path):
    shutil.copytree(folder / "p", tmp_path / "p")
    with practice(tmp_path) as server:
        write(tmp_path, {"p/reference.py": "raise Exception('private words'"})
        heard = server.run(CAPPED_SUM, problem=0)
        assert "Tell your teacher" in heard[-1]["error"] and "private" not in json.dumps(heard)
        assert "private words" in server.log.read_text()


def test_size_and_rate_have_limits(server):
    body = {"browser": "eager", "source": "#" * (128 << 10), "language": "python", "problem": 0}
    status, text = server.ask("run", body)
    assert status == 413 and "128 KB" in text
    for _ in range(10):
        server.start("(", browser="eager", problem=0).close()
    status, text = server.ask("run", {**body, "source": "("})
    assert status == 429 and "10 runs a minute" in text
    assert last_report(server.run("(", browser="patient", problem=0))["verdict"] == "CE"


def test_the_queue_shows_places_is_fair_and_has_an_end(folder):
    with practice(folder, "--jobs", 1, "--time-limit", 40) as server:
        flood = [server.start(SLEEPS, browser=str(i), problem=0) for i in range(301)]
        assert [next_event(flood[i], "queue")["place"] for i in (1, 2, 300)] == [1, 2, 300]
        status, text = server.ask("run", {"browser": "more", "source": SUM, "language": "python",
                                          "problem": 0})
        assert status == 503 and "queue is full" in text
        with server.start(SUM, browser="other", address="127.0.0.2", problem=0) as other:
            assert next_event(other, "queue")["place"] == 2
            assert "queue is full" in next_event(flood[300], "stopped")["en"]
            for response in reversed(flood):
                response.close()
            assert last_report(list(events(other)))["verdict"] == "AC"


def test_a_run_ends_at_the_stated_time(folder):
    with practice(folder, "--time-limit", 40, "--budget", 1) as server:
        assert server.post("setup")["seconds"] == 1
        assert "limit of 1 s" in server.run(SLEEPS, problem=0)[-1]["en"]


def test_a_problem_with_only_graded_cases_is_refused(tmp_path):
    write(tmp_path, {name: text for name, text in PROBLEM.items()
                     if not re.search("samples|input.yaml|statement", name)})
    said = grader("serve", "--practice", "p", "--port", 0, cwd=tmp_path, status=2).stderr
    assert "samples" in said
