"""check, shrink, solve and gen on the built-in problems."""

import os
import signal
import subprocess
import time

import pytest

from harness import GRADER, SUBMISSIONS, descendants, environment, grader, report

AT_29 = SUBMISSIONS / "13459/wrong_answer/fails_at_29_percent.py"
RIGHT = SUBMISSIONS / "13460/accepted/bfs.cpp"
BLUE_ONLY = "4 5\n#####\n##.##\n#OBR#\n#####\n"
ONE_TILT = "3 5\n#####\n#ROB#\n#####\n"


def area(counterexample):
    rows, columns = counterexample["input"].split()[:2]
    return int(rows) * int(columns)


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def right_unless(folder, condition, action):
    """A right solution to 13460 that does `action` instead on boards that meet `condition`."""
    head = ("import io, sys\ntext = sys.stdin.read()\nn, m = map(int, text.split()[:2])\n"
            f"if {condition}:\n    {action}\n"
            "sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))\n")
    return write(folder, "13460.py", head + (SUBMISSIONS / "13460/accepted/bfs.py").read_text())


def test_a_wrongly_guessed_problem_is_questioned(tmp_path):
    write(tmp_path, "mine.py", AT_29.read_text())
    assert "which problem" in grader("check", "mine.py", cwd=tmp_path, status=2).stderr
    write(tmp_path, "config.yaml", "problem: 13460")
    guessed = grader("check", "mine.py", "--cases", 10, cwd=tmp_path, status=1)
    assert "Did you mean --problem 13459?" in guessed.stderr
    write(tmp_path, "constant.py", "print(1)\n")
    hopeless = grader("check", "constant.py", "--cases", 10, cwd=tmp_path, status=1)
    assert "Did you mean" not in hopeless.stderr


def test_the_program_that_fails_at_29_percent_gets_both_mistakes():
    found = report("check", AT_29, status=1)
    assert (found["format"], found["problem"], found["verdict"]) == (1, "13459", "WA")
    first, second = found["counterexamples"]
    assert (first["mistakes"], area(first), first["minimal"]) == (["red-must-move"], 20, "proven")
    assert (second["mistakes"], area(second)) == (["allows-11-tilts"], 35)
    for counterexample in (first, second):
        board = counterexample["input"]
        printed = subprocess.run(["python3", AT_29], input=board, text=True, capture_output=True)
        assert printed.stdout == counterexample["actual"] != counterexample["expected"]
        assert grader("solve", "--problem", 13459, stdin=board).stdout == counterexample["expected"]


def test_a_pass_runs_the_whole_suite_even_with_no_budget():
    suite = grader("gen", "--problem", 13460, status=0).stdout.split("\n\n")
    found = report("check", RIGHT, "--budget", 0, status=0)
    assert (found["verdict"], found["cases_run"]) == ("AC", len(suite))
    assert found["counterexamples"] == []


def test_cases_counts_the_suite_and_the_search():
    assert report("check", RIGHT, "--cases", 5, status=0)["cases_run"] == 5
    assert report("check", RIGHT, "--cases", 700, status=0)["cases_run"] == 700


@pytest.mark.parametrize("name", ["13460/wrong_answer/key_uses_row_count.cpp",
                                  "13459/wrong_answer/stops_at_9_tilts.cpp"])
def test_the_number_of_jobs_changes_no_counterexample(name, tmp_path):
    config = write(tmp_path, "short.yaml", "search: {minimise_runs: 1500}")
    one, two = (report("check", SUBMISSIONS / name, "--seed", 5, "--cases", 400, "--jobs", jobs,
                       "--config", config, status=1) for jobs in (1, 2))
    assert [c["input"] for c in one["counterexamples"]] == [
        c["input"] for c in two["counterexamples"]]
    assert one["cases_run"] == two["cases_run"]


@pytest.mark.parametrize("name, mistake, smallest", [
    ("13459/wrong_answer/newlines_as_cells.cpp", "newlines-as-cells", 15),
    ("13459/wrong_answer/sibling_problem.cpp", "sibling-problem", 15),
    ("13460/wrong_answer/digit_zero_hole.cpp", "digit-zero-hole", 15),
    ("13460/wrong_answer/success_before_depth_on_pop.cpp", "allows-11-tilts", 35),
    ("15644/wrong_answer/visited_red_only.cpp", "visited-red-only", 20),
    ("13459/wrong_answer/dfs_never_revisits.cpp", "dfs-never-revisits", 30),
    ("15653/wrong_answer/collision_reversed.cpp", "collision-reversed", 16),
])
def test_a_known_mistake_is_named_on_its_smallest_board(name, mistake, smallest):
    first = report("check", SUBMISSIONS / name, "--cases", 220, status=1)["counterexamples"][0]
    assert (first["mistakes"], area(first)) == ([mistake], smallest)


def test_debug_output_around_a_right_answer_is_recognised():
    found = report("check", SUBMISSIONS / "13460/wrong_answer/debug_output.py", "--cases", 20)
    assert [(c["mistakes"], area(c)) for c in found["counterexamples"]] == [(["debug-output"], 15)]


def test_an_unlisted_slip_is_minimised_but_not_named():
    found = report("check", SUBMISSIONS / "13460/wrong_answer/up_copied_from_left.cpp",
                   "--cases", 220, status=1)
    assert area(found["counterexamples"][0]) == 16
    assert all(c["mistakes"] == [] for c in found["counterexamples"])


def test_a_crash_is_minimised(tmp_path):
    program = right_unless(tmp_path, "n >= 6 and m >= 4", "raise KeyError(n)")
    config = write(tmp_path, "short.yaml", "search: {minimise_runs: 600}")
    found = report("check", program, "--cases", 20, "--config", config, status=1)
    assert found["verdict"] == "RE"
    assert [c["input"].split()[:2] for c in found["counterexamples"]] == [["6", "4"]]


def test_a_time_out_is_minimised(tmp_path):
    program = right_unless(tmp_path, "m >= 6", "while True: pass")
    found = report("check", program, "--time-limit", 0.4, "--cases", 20, status=1)
    first = found["counterexamples"][0]
    assert (first["verdict"], area(first), first["minimal"]) == ("TLE", 18, "proven")


@pytest.mark.parametrize("verdict, source", [
    ("MLE", "kept = [b'x' * 2**20 * (n % 2 + 1) for n in range(200)]"),
    ("OLE", "for _ in range(12): print('x' * 2**20)"),
])
def test_repeated_overruns_end_the_suite(verdict, source, tmp_path):
    config = write(tmp_path, "short.yaml", "search: {minimise_runs: 0}")
    found = report("check", write(tmp_path, "13460.py", source), "--memory-limit", 64,
                   "--config", config, status=1)
    assert (found["verdict"], found["cases_run"]) == (verdict, 2)


def test_shrinking_never_trades_a_wrong_answer_for_a_smaller_crash(tmp_path):
    program = right_unless(tmp_path, "n == 3 or m >= 5", "1 / (n - 3); print(99); sys.exit()")
    board = "5 6\n######\n#R...#\n#.B..#\n#...O#\n######\n"
    found = report("shrink", program, "-", stdin=board, status=1)
    assert [(c["verdict"], area(c)) for c in found["counterexamples"]] == [("WA", 20)]


def test_shrinking_keeps_to_the_mistake_that_it_was_given():
    eleven = "6 8\n########\n##BR####\n#.....##\n#O....##\n########\n########\n"
    found = report("shrink", AT_29, "-", stdin=eleven, status=1)
    assert [(c["mistakes"], area(c)) for c in found["counterexamples"]] == [
        (["allows-11-tilts"], 35)]


def test_shrink_on_a_passing_board_says_so():
    assert "pass" in grader("shrink", AT_29, "-", stdin=ONE_TILT, status=0).stdout.lower()


def test_a_failure_that_does_not_repeat_is_flaky_and_not_minimised(tmp_path):
    # One run in eight fails: the suite is sure to see that, and a repeat is sure to pass.
    program = right_unless(tmp_path, "__import__('os').urandom(1)[0] < 32", "print(99); sys.exit()")
    found = report("check", program, "--cases", 207, status=1)
    assert "flaky" in [note["id"] for note in found["notes"]]
    assert [(c["flaky"], c["minimal"]) for c in found["counterexamples"]] == [(True, "budget")]


def test_input_shows_all_the_output_beside_the_answer(tmp_path):
    program = write(tmp_path, "a.py", "import sys\nprint('out')\nprint('err', file=sys.stderr)")
    board = write(tmp_path, "board.txt", BLUE_ONLY.lower().replace("\n", " \r\n"))
    shown = grader("check", program, "--problem", 15644, "--input", board, status=1).stdout
    assert all(part in shown for part in ("out", "err", "UL", "#OBR#"))


@pytest.mark.parametrize("source, cause", [("pass", "printed nothing"),
                                           ("print(1)", "same thing")])
def test_a_plain_cause_is_named(source, cause, tmp_path):
    program = write(tmp_path, "13460.py", source)
    assert cause in grader("check", program, "--cases", 20, status=1).stdout


def test_the_problem_comes_from_the_path_and_then_the_configuration(tmp_path):
    source = "print(1)"
    write(tmp_path, "config.yaml", "problem: 15644")
    for name, problem, why in [("13459/boj_15653_v2.py", "15653", "path"),
                               ("구슬 탈출 2/a.py", "13460", "path"),
                               ("1134590.py", "15644", "configured")]:
        write(tmp_path, name, source)
        done = grader("check", name, "--cases", 1, cwd=tmp_path)
        assert f"Problem {problem}" in done.stderr and why in done.stderr


@pytest.mark.parametrize("arguments, message", [
    (["check", "missing.py"], "missing.py: cannot read it: No such file"),
    (["check", "board.txt"], "board.txt"),
    (["solve", "board.txt"], "board.txt:3:3: this is the digit 0"),
    (["solve", "--config", "bad.yaml"], "bad.yaml:2:3: bugdet: unknown key; did you mean 'budget'"),
    (["solve", "--config", "new.yaml"], "reads format 1, not '2'"),
    (["check", "a.py", "--sede", "1"], "did you mean '--seed'"),
    (["check", "a.py", "--jobs", "0"], "--jobs: expected a whole number from 1"),
    (["grade", "--tests", "a"], "it belongs to check, shrink, stress, solve, gen, init"),
    (["solve", "--problem", "13406"], "did you mean '13460'"),
    (["chek"], "did you mean 'check'"),
    (["check"], "FILE is required"),
])
def test_bad_input_gets_one_message_and_status_2(arguments, message, tmp_path):
    write(tmp_path, "board.txt", "3 5\n#####\n#R0B#\n#####\n")
    write(tmp_path, "bad.yaml", "search:\n  bugdet: 3\n")
    write(tmp_path, "new.yaml", "format: 2\n")
    write(tmp_path, "config.yaml", "problem: 13460")
    done = grader(*arguments, cwd=tmp_path, status=2)
    errors = [line for line in done.stderr.splitlines() if line.startswith("grader: ")]
    assert done.stdout == "" and len(errors) == 1 and message in errors[0]


def test_a_configuration_that_is_merely_found_cannot_choose_commands(tmp_path):
    write(tmp_path, "config.yaml",
          "problem: 13460\nlanguages: {python: {run: [python3, -O, '{source}']}}")
    assert "--config" in grader("solve", stdin=ONE_TILT, cwd=tmp_path, status=2).stderr
    grader("solve", "--config", "config.yaml", stdin=ONE_TILT, cwd=tmp_path, status=0)


def test_gen_writes_inputs_with_their_answers(tmp_path):
    grader("gen", "--problem", 15644, "--cases", 210, "--out", tmp_path, status=0)
    inputs = sorted(tmp_path.glob("*.in"))
    assert len(inputs) == 210
    for path in (inputs[0], inputs[-1]):
        assert grader("solve", path, "--problem", 15644).stdout == path.with_suffix(
            ".ans").read_text()


def test_saved_cases_join_the_suite(tmp_path):
    write(tmp_path, "13460/extra.in", BLUE_ONLY.lower())
    assert grader("gen", "--problem", 13460, "--case-dir", tmp_path).stdout.endswith(BLUE_ONLY)


def test_an_interrupt_leaves_no_process_or_file(tmp_path):
    program = write(tmp_path, "13460.py", "while True: pass")
    scratch = tmp_path / "tmp"
    scratch.mkdir()
    process = subprocess.Popen([GRADER, "check", program, "--time-limit", "60"],
                               env=environment(TMPDIR=str(scratch)), stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 50
        while len(children := descendants(process.pid)) < 2 and time.monotonic() < deadline:
            time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=50) == 130
    finally:
        process.kill()
    assert children and not [pid for pid in children if os.path.exists(f"/proc/{pid}")]
    assert list(scratch.iterdir()) == []


def test_help_has_examples_and_version_has_a_number():
    assert "Examples:" in grader("--help", status=0).stdout
    assert "--time-limit SECONDS" in grader("check", "--help", status=0).stdout
    assert grader("--version", status=0).stdout.split()[1][0].isdigit()
