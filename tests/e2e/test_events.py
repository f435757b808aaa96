"""--format events, and stopping a job with SIGTERM."""

import contextlib
import json
import os
import signal
import subprocess

import pytest
from classroom import scores, write_tree
from course_files import DOUBLE, SMALL_DOUBLE, make_problems
from harness import GRADER, descendants, environment, grader, report

JOBS = {"check": ["class/bo.py", "--problem", "p", "--cases", 20],
        "shrink": ["class/bo.py", "p/tests/2.in", "--problem", "p"],
        "stress": ["class/bo.py", "--problem", "p", "--cases", 20, "--seed", 1],
        "grade": ["class", "--problem", "p", "--out", "out"],
        "regress": ["p", "--cases", 20]}


@pytest.fixture
def school(tmp_path):
    return write_tree(make_problems(tmp_path), {
        "p/reference.py": DOUBLE, "p/submissions/wrong_answer/a.py": SMALL_DOUBLE,
        "class/ann.py": DOUBLE, "class/bo.py": SMALL_DOUBLE})


def events(*arguments, **options):
    done = grader(*arguments, "--format", "events", **options)
    stream = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.stderr == ""
    assert [each["event"] for each in stream].index("result") == len(stream) - 1
    assert stream[-1]["status"] == done.returncode
    return stream


def of_kind(kind, stream):
    return [each[kind] for each in stream if each["event"] == kind]


@pytest.mark.parametrize("command", JOBS)
def test_every_job_ends_with_what_json_prints(school, command):
    options = {"cwd": school, "env": {"GRADER_STATE_DIR": str(school / "state")}}
    stream = events(command, *JOBS[command], **options)
    assert {"phase", "progress"} <= {each["event"] for each in stream}
    result, plain = stream[-1]["result"], report(command, *JOBS[command], **options)
    assert result.keys() == plain.keys()
    if command == "grade":
        assert [each["score"] for each in result["totals"]] == [100, 55]
    elif command == "regress":
        assert of_kind("check", stream) == result["checks"] != []
    else:
        assert of_kind("counterexample", stream)[-1]["input"] == "7\n"
        assert result["counterexamples"][0]["input"] == "7\n"


def test_the_counterexample_comes_before_the_search_for_a_fix(school):
    write_tree(school, {"a.py": "print(2 + int(input()))\n"})
    stream = events("check", "a.py", "--problem", "p", "--cases", 20, cwd=school, fix=True)
    order = [each.get("phase", each["event"]) for each in stream]
    firsts = [order.index(each) for each in ("compiling", "counterexample", "fixing", "fix")]
    assert firsts == sorted(firsts)
    assert of_kind("fix", stream) == stream[-1]["result"]["fixes"]
    assert "+print(2 * int(input()))" in of_kind("fix", stream)[0]["patch"]


def test_an_error_is_the_result(school):
    last = events("check", "missing.py", "--problem", "p", cwd=school, status=2)[-1]
    assert "missing.py" in last["error"] and "result" not in last


@pytest.mark.parametrize("with_children", [False, True])
@pytest.mark.parametrize("command", ["check", "stress", "grade", "regress"])
def test_sigterm_ends_a_job_and_wrongs_nobody(school, command, with_children):
    slow = "import time\ntime.sleep(0.5)\n" + DOUBLE
    write_tree(school, {"class/bo.py": slow, "p/submissions/accepted/a.py": slow})
    words = [GRADER, command, *map(str, JOBS[command]), "--time-limit", "60", "--fresh"]
    words += ["--search-cases", "0"] * (command == "grade")
    with subprocess.Popen([*words, "--format", "events"], cwd=school, stdout=subprocess.PIPE,
                          env=environment(GRADER_STATE_DIR=str(school / "state"))) as job:
        for line in job.stdout:
            if json.loads(line).get("phase") in ("compiling", "grading", "checking"):
                break
        with contextlib.suppress(subprocess.TimeoutExpired):
            job.wait(0.4)
        for pid in [job.pid, *(descendants(job.pid) if with_children else [])]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)
        said = job.stdout.read().decode()
    assert job.returncode == json.loads(said.splitlines()[-1])["status"] == 130
    assert '"verdict":"RE"' not in said and '"verdict":"CE"' not in said
    if command == "grade":
        subprocess.run(words, cwd=school, env=environment(), check=True)
        assert scores(school / "out") == {"ann": 100, "bo": 100}
