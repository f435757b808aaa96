"""`init --listen`, with a client that posts as the Competitive Companion extension does."""

import http.client
import json
import re
import signal
import socket
import subprocess

import pytest
from harness import GRADER, environment, grader, report
from problem_files import write

PROBLEM = {
    "name": "A. Sum", "group": "Practice", "url": "", "interactive": False, "memoryLimit": 64,
    "timeLimit": 1500, "tests": [{"input": "1 2\n", "output": "3\n"}], "testType": "single",
    "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 1}}


class Listener:
    def __init__(self, folder):
        self.process = subprocess.Popen(
            [GRADER, "init", "p", "--listen", "--port", "0"], cwd=folder, env=environment(),
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stderr.readline())[1])

    def post(self, body=None, headers=None, method="POST", **changes):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(
            method, "/", json.dumps({**PROBLEM, **changes}) if body is None else body,
            {"Content-Type": "application/json", "Host": f"localhost:{self.port}",
             **(headers or {})})
        status = connection.getresponse().status
        connection.close()
        return status

    def finish(self, status):
        said = self.process.communicate(timeout=60)[1]
        assert self.process.returncode == status, said
        return said


@pytest.fixture
def listener(tmp_path):
    started = Listener(tmp_path)
    yield started
    started.process.kill()
    started.process.wait()


def files_in(folder):
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file())


@pytest.mark.parametrize("origin, name", [
    ("chrome-extension://abc", '../../a: "b" # \\ 합\nreference: {x}'),
    ("moz-extension://abc", "null")])
def test_a_problem_arrives_and_its_text_stays_text(tmp_path, listener, origin, name):
    # A browser opens connections that it does not use.
    with socket.create_connection(("127.0.0.1", listener.port)):
        assert listener.post(headers={"Origin": origin}, name=name,
                             input={"type": "file", "fileName": "../x"}) == 200
        listener.finish(0)
    assert files_in(tmp_path) == ["p/problem.yaml", "p/samples/1.in", "p/samples/1.out"]
    assert re.search(r"time: 1.5 .*\n  memory: 64 ", (tmp_path / "p/problem.yaml").read_text())
    write(tmp_path, {"sol.py": "print(3)\n"})
    found = report("check", "sol.py", "--problem", "p", cwd=tmp_path, status=0)
    assert json.dumps(name) in json.dumps(found)


def test_bad_requests_are_refused_and_it_keeps_waiting(tmp_path, listener):
    for status, request in [
            (403, {"headers": {"Origin": "https://page.example"}}),
            (403, {"headers": {"Origin": "null"}}),
            (403, {"headers": {"Host": "localhost.page.example"}}),
            (415, {"headers": {"Content-Type": "text/plain"}}),
            (405, {"method": "OPTIONS"}),
            (413, {"body": "{}", "headers": {"Content-Length": str(17 << 20)}}),
            (400, {"body": "{"}), (400, {"body": "[" * 100_000 + "]" * 100_000}),
            (400, {"timeLimit": -1}), (400, {"tests": [{"input": 1}]}), (400, {"name": None})]:
        assert listener.post(**request) == status, request
    assert files_in(tmp_path) == []
    assert listener.post() == 200
    assert listener.finish(0).count("Refused a request") == 11


def test_it_is_bound_to_loopback_alone(listener):
    with open("/proc/net/tcp") as table:
        bound = [line.split()[1] for line in table if line.split()[3] == "0A"]
    port = f":{listener.port:04X}"
    assert [address for address in bound if address.endswith(port)] == ["0100007F" + port]


def test_a_contest_gets_a_folder_for_each_problem(tmp_path, listener):
    for interactive in (False, True, False):
        assert listener.post(batch={"id": "y", "size": 3}, interactive=interactive) == 200
    assert "interactive and is left out" in listener.finish(0)
    assert [name for name in files_in(tmp_path) if name.endswith(".in")] == [
        "p/1/samples/1.in", "p/2/samples/1.in"]


def test_an_interactive_problem_is_refused(tmp_path, listener):
    listener.post(interactive=True)
    assert "not supported" in listener.finish(2) and files_in(tmp_path) == []


def test_a_busy_port_is_named_and_an_interrupt_ends_the_wait(tmp_path, listener):
    said = grader("init", "q", "--listen", "--port", listener.port, cwd=tmp_path, status=2).stderr
    assert f"cannot listen on port {listener.port}" in said
    listener.process.send_signal(signal.SIGTERM)
    listener.finish(130)
