"""grader stress: its memory, its watching and its live line."""

import json
import os
import pty
import re
import select
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from harness import GRADER, environment, grader
from planted import RIGHT, write, wrong_when

WRONG = wrong_when("len(rows) == 5")  # As the first sample has.
PATIENCE = 120


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_STATE_DIR", str(tmp_path / "state"))
    write(tmp_path / "work/config.yaml",
          "problem: 13459\nsearch: {counterexamples: 1, cases_after_failure: 0, minimise_runs: 10}")
    return tmp_path / "work"


def stress(folder, name, text, *arguments, cases=2, **options):
    write(folder / name, text)
    return grader("stress", name, "--cases", cases, *arguments, cwd=folder, **options)


class Terminal:
    def __init__(self, process, screen):
        self.process, self.screen, self.unread = process, screen, b""

    def expect(self, pattern):
        """Waits for the pattern, and returns all that was shown up to its end."""
        deadline = time.monotonic() + PATIENCE
        while not (match := re.search(pattern.encode(), self.unread)):
            assert time.monotonic() < deadline, self.unread.decode()
            if select.select([self.screen], [], [], 1)[0]:
                self.unread += os.read(self.screen, 65536)
        shown, self.unread = self.unread[:match.end()], self.unread[match.end():]
        return shown.decode()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


@contextmanager
def stress_on_terminal(folder, *arguments):
    screen, device = pty.openpty()
    process = subprocess.Popen([GRADER, "stress", "--no-fix", *arguments], cwd=folder,
                               stdout=device, stderr=device,
                               env=environment(TERM="xterm", NO_COLOR="1"))
    try:
        yield Terminal(process, screen)
    finally:
        process.kill()
        process.wait()
        os.close(screen)
        os.close(device)


def test_each_run_prints_a_fresh_seed(folder):
    runs = [stress(folder, "a.py", RIGHT, "--format", "json", status=0) for _ in range(2)]
    seeds = [json.loads(run.stdout)["seed"] for run in runs]
    assert seeds[0] != seeds[1] and f"Seed {seeds[0]}\n" in runs[0].stderr


def test_a_later_attempt_meets_the_counterexamples_of_an_earlier_one(folder):
    stress(folder, "attempt5.py", WRONG, status=1)
    assert sorted(path.name for path in folder.iterdir()) == ["attempt5.py", "config.yaml"]
    again = json.loads(stress(folder, "attempt6.py", WRONG, "--format", "json", status=1).stdout)
    assert again["first_failure_at"] == 1
    assert re.search(r"remains +WA of attempt5.py", stress(folder, "a.py", WRONG, status=1).stdout)
    assert re.search(r"fixed +WA of attempt5.py", stress(folder, "b.py", RIGHT, status=0).stdout)

    assert "Earlier" not in stress(folder, "elsewhere/c.py", RIGHT).stdout
    assert "Earlier" not in stress(folder, "b.py", RIGHT, "--problem", 13460).stdout
    assert "Earlier" not in stress(folder, "b.py", RIGHT, "--forget").stdout


def test_a_memory_of_a_newer_format_is_left_alone(folder):
    marker = write(folder.parent / "state/stress/format", "2\n")
    assert "newer grader" in stress(folder, "a.py", WRONG, status=1).stderr
    assert list(marker.parent.iterdir()) == [marker]


def test_watch_follows_wrong_then_not_compiling_then_fixed(folder):
    program = write(folder / "a.py", WRONG)
    with stress_on_terminal(folder, "a.py", "--watch", "--cases", "2") as terminal:
        assert "Wrong answer" in terminal.expect("Watching")
        write(program, "def (\n")
        assert "Compile error" in terminal.expect("Watching")
        program.rename(folder / "a.py~")
        write(folder / "a.py.new", RIGHT).rename(program)
        shown = terminal.expect("Watching")
        assert "No failure found" in shown and "1 fixed, 0 still failing" in shown
        assert terminal.interrupt() == 130


def test_a_save_cuts_a_running_search_short(folder):
    program = write(folder / "a.py", RIGHT)
    with stress_on_terminal(folder, "a.py", "--watch", "--budget", "3600") as terminal:
        terminal.expect("Searching")
        write(program, "def (\n")
        assert "Compile error" in terminal.expect("Watching")


def test_the_live_line_runs_until_ctrl_c_which_gives_the_report_so_far(folder):
    write(folder / "a.py", RIGHT)
    with stress_on_terminal(folder, "a.py") as terminal:
        terminal.expect(r"Searching: [\d,]+ cases, [\d,]+/s, all up to area \d+, slowest")
        assert terminal.interrupt() == 130
        assert "No failure so far" in terminal.expect(r"including every board up to area \d+")


def test_slowest_finds_the_costly_board(folder):
    slow = wrong_when("len(rows) == 10 and len(rows[0]) == 10",
                      "sum(range(3_000_000)); print(solve(rows))")
    output = stress(folder, "a.py", slow, "--slowest", "--out", "out", cases=20, status=0).stdout
    assert "% of the time limit" in output
    [board] = (folder / "out").glob("*.in")
    assert board.read_text().startswith("10 10\n") and board.read_text() in output
