"""What the server refuses, and what it leaves behind."""

import json
import os
import re
import signal
import socket
from pathlib import Path

import pytest

from harness import GRADER, descendants, grader
from hosts import DOUBLE, eventually, lacking, run
from problem_files import write
from server import Server, events, last_report, next_event

SAMPLES = [{"input": "21\n", "answer": "42\n"}]
SLEEPS = "import time\ntime.sleep(50)"


@pytest.fixture(scope="module")
def server():
    with Server("--cases", 20, "--no-fix") as running:
        yield running


def test_the_link_is_the_first_line_and_only_loopback_listens(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", server.link)
    bound = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    port = f":{server.port:04X}"
    assert {address for address in bound if address.endswith(port)} == {"0100007F" + port}


def test_the_page_loads_nothing_from_outside(server):
    with server.open("") as response:
        policy = response.headers["Content-Security-Policy"]
        assets = re.findall(r'(?:src|href)="(.*?)"', response.read().decode())
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert set(re.findall(r" (\S+?)(?:;|$)", policy)) == {"'none'", "'self'"}
    assert len(assets) > 10 and {server.ask(asset)[0] for asset in assets} == {200}


@pytest.mark.parametrize("status, path, options", [
    (403, "/", {}), (403, "/check.js", {}), (403, "/" + "0" * 32 + "/", {}),
    (403, "/run", {"body": {}}),
    (403, "", {"headers": {"Host": "page.example"}}),
    (403, "setup", {"body": {}, "headers": {"Origin": "http://page.example"}}),
    (403, "setup", {"body": {}, "headers": {"Origin": "http://127.0.0.1:1"}}),
    (403, "setup", {"body": {}, "headers": {"Origin": "null"}}),
    (415, "setup", {"body": {}, "headers": {"Content-Type": "text/plain"}}),
    (405, "setup", {"method": "OPTIONS"}),
    (404, "setup", {}), (404, "../config.yaml", {}), (404, "libraries/../locale/ko.json", {}),
    (413, "run", {"body": "{}", "headers": {"Content-Length": str(17 << 20)}}),
    (400, "run", {"body": "{"}), (400, "run", {"body": "[" * 100_000}),
    (415, "text", {"body": {"bytes": "%PDF-1.4"}})])
def test_a_bad_request_is_refused(server, status, path, options):
    assert server.ask(path, **options)[0] == status


@pytest.mark.parametrize("part", [
    {"config": "a.yaml"}, {"file": "a.py"}, {"flags": ["--no-sandbox"]}, {"problem": "examples"},
    {"problem": 4}, {"problem": -1}, {"language": "executable"}, {"language": "--version"},
    {"problem": 0, "statement": "x"}, {"time_limit": 0}, {"browser": "a" * 65}], ids=str)
def test_no_request_names_a_path_a_flag_or_a_configuration(server, part):
    good = {"browser": "a", "source": DOUBLE, "language": "python"}
    assert server.ask("run", good)[0] == 200 and server.ask("run", {**good, **part})[0] == 400


def test_a_pasted_program_takes_in_no_file_from_disk(server, tmp_path):
    write(tmp_path, {"mine.h": "#error private words\n"})
    for name in (tmp_path / "mine.h", f"../../../../../../..{tmp_path}/mine.h"):
        source = f'#include "{name}"\nint main() {{}}'
        for heard in (server.run(source, "c", samples=SAMPLES),
                      server.run(DOUBLE, samples=SAMPLES, reference=source,
                                 reference_language="c")):
            assert "mine.h" in json.dumps(heard) and "private words" not in json.dumps(heard)


@pytest.mark.parametrize("language, source", [
    ("c", "#include <stdio.h>\n\nint main() { return x; }"),
    ("cpp", "#include <vector>\n\nint main() { std::vector<int> v = 1; }"),
    ("python", "x = 1\n\ndef f(:\n  pass"),
    ("java", "public class Main {\n\n  int x = y;\n public static void main(String[] a) {} }"),
    ("javascript", "let a;\n\nlet = = 1;"),
    ("rust", "fn main() {\n let unused = 1;\n let x: i32 = y; }"),
    ("go", "package main\n\nfunc main() { y() }"),
    ("csharp", "class A {\n\n static void Main() { y(); } }")])
def test_a_compile_error_is_placed_on_its_line(server, language, source):
    report = last_report(server.run(source, language, samples=SAMPLES))
    assert [error["line"] for error in report["errors"]] == [3], report
    assert report["errors"][0]["text"] and "/job-" not in json.dumps(report)


def start_sleeping(server):
    """The response, and the processes that serve it."""
    response = server.start(SLEEPS, samples=SAMPLES, time_limit=60)
    eventually(lambda: any(b"python" in Path(f"/proc/{pid}/comm").read_bytes()
                           for pid in descendants(server.process.pid)))
    return response, descendants(server.process.pid)


def are_gone(processes):
    def lives(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[0] != "Z"
        except OSError:
            return False
    return not any(map(lives, processes))


def test_a_closed_tab_leaves_nothing(server):
    before = eventually(lambda: not descendants(server.process.pid) and [*server.folder.rglob("*")])
    response, processes = start_sleeping(server)
    response.close()
    eventually(lambda: are_gone(processes) and [*server.folder.rglob("*")] == before)


def test_stop_ends_only_that_browsers_job_and_keeps_the_report(server):
    response, _ = start_sleeping(server)
    with response, server.start(DOUBLE, browser="b", samples=SAMPLES) as waiting:
        assert next_event(waiting, "queue")["place"] == 1
        server.post("stop", browser="a")
        heard = list(events(response))
        assert "Interrupted" in last_report(heard)["views"][0]["html"]
        assert heard[-1]["en"] == "Stopped."
        assert last_report(list(events(waiting)))["headline"] != "Wrong answer"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_stopped_server_leaves_nothing(how):
    with Server() as server:
        response, processes = start_sleeping(server)
        with response:
            status = server.stop(how)
            if how != signal.SIGKILL:
                assert status == 0 and are_gone(processes) and not os.listdir(server.folder)
                assert list(events(response))[-1]["en"] == "The server was stopped."
        eventually(lambda: are_gone(processes))
        assert not [*server.folder.rglob("program*")]


def test_idle_connections_keep_nobody_out(server):
    idle = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(520)]
    assert server.ask("")[0] == 200
    for each in idle:
        each.close()


def test_the_browser_gets_a_ticket_that_works_once(tmp_path):
    write(tmp_path, {
        "open": f'#!/bin/sh\necho "$1" >{tmp_path}/t && mv {tmp_path}/t {tmp_path}/url'})
    (tmp_path / "open").chmod(0o755)
    with Server(env={"BROWSER": str(tmp_path / "open")}, browser=True) as server:
        eventually((tmp_path / "url").exists)
        ticket = "/" + (tmp_path / "url").read_text().strip().split("/")[-1]
        assert ticket not in server.link
        with server.open(ticket) as response:
            assert (response.status, "/" + response.headers["Location"]) == (303, server.path)
        assert server.ask(ticket)[0] == 403


def test_a_secret_can_outlast_the_server():
    with Server(env={"GRADER_SERVE_SECRET": "x" * 20}) as server:
        assert server.path == f"/{'x' * 20}/" and server.ask("")[0] == 200
    assert "20 to 100" in grader("serve", env={"GRADER_SERVE_SECRET": "short"}, status=2).stderr


@pytest.mark.parametrize("arguments, cause", [
    (["--host", "127.0.0.1"], "only --practice is served"),
    (["--url", "https://lab.example"], "only --practice is served"),
    (["--practice", "13459", "--host", "127.0.0.1", "--no-sandbox"], "--no-sandbox cannot"),
    (["--practice", "13459", "--problem", "13460"], "is for the check page"),
    (["--reveal", "fix"], "needs --practice"),
    (["--practice", "nowhere"], "unknown problem")])
def test_unsafe_or_idle_options_are_refused(arguments, cause):
    assert cause in grader("serve", "--no-browser", "--port", 0, *arguments, status=2).stderr


def test_a_host_needs_full_isolation(tmp_path):
    command = [GRADER, "serve", "--practice", "13459", "--host", "127.0.0.1", "--port", "0"]
    assert "cannot fully isolate" in run(tmp_path, [*lacking("landlock"), *command], status=3)


def test_a_busy_port_is_named(server):
    said = grader("serve", "--port", server.port, "--companion-port", 0, status=2).stderr
    assert f"cannot listen on port {server.port}" in said
