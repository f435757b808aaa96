"""Runs the grader on mocked hosts, on a problem whose answer is twice its input."""

import functools
import subprocess
import tempfile
import time
from pathlib import Path

from harness import GRADER, environment
from problem_files import write

DOUBLE = "print(2 * int(input()))\n"
PROBLEM = {"p/problem.yaml": "format: 1\ntitle: Double\n", "p/reference.py": DOUBLE,
           "p/tests/1.in": "21\n", "p/tests/1.out": "42\n"}
RIGHT = {
    "c.c": '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }',
    "java.java": "public class Main { public static void main(String[] words) {"
                 " System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
    "node.js": "console.log(2 * require('fs').readFileSync('/dev/stdin', 'utf8'))",
    "python.py": DOUBLE}
GRADE = [GRADER, "grade", "class", "--problem", "p", "--out", "out", "--jobs", "1"]

_TOOLS = tempfile.TemporaryDirectory()


@functools.cache
def _mock_host():
    program = Path(_TOOLS.name, "mock_host")
    source = Path(__file__).with_name("mock_host.c")
    subprocess.run(["gcc", source, "-o", program, "-lseccomp"], check=True)
    return program


def lacking(features):
    """The words that go before a command; mock_host.c lists the features."""
    return [_mock_host(), features]


def set_class(folder, programs):
    return write(folder, {**PROBLEM, **{f"class/{name}": text for name, text in programs.items()}})


def run(folder, command, status=0, **variables):
    """Returns all that the command printed, on one line."""
    done = subprocess.run(command, cwd=folder, env=environment(**variables), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
    assert done.returncode == status, done.stdout
    return " ".join(done.stdout.split())


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value
