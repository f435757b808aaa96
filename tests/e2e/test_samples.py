"""Samples: their names, where they are found, and how they get into a problem folder."""

import subprocess

import pytest
from harness import GRADER, environment, grader, report
from problem_files import notes, smallest, write

ADD = "a, b = map(int, input().split())\nprint(a + b)\n"
WRONG = "a, b = map(int, input().split())\nprint(0 if a == 1 else a + b)\n"
NEVER_ONE = "import sys\nprint(2, int(sys.argv[1]) % 9)\n"
PROGRAMS = {"sol.py": ADD, "ref.py": ADD, "wrong.py": WRONG, "gen.py": NEVER_ONE}
SAMPLE = {"test/sample-1.in": "1 2\n", "test/sample-1.out": "3\n"}
BRIEF = ("--cases", 3, "--seed", 1, "--jobs", 1)

NAMINGS = [
    ("{}.in", "{}.out"), ("{}.in", "{}.ans"), ("sample-{}.in", "sample-{}.out"),
    ("input{}.txt", "output{}.txt"), ("in{}", "out{}"), ("in{}.txt", "ans{}.txt"),
    ("in/{}.txt", "out/{}.txt"), ("in/{}", "out/{}"), ("in/{}.in", "out/{}.out"),
    ("input/input0{}.txt", "output/output0{}.txt"), ("{}/input.txt", "{}/output.txt"),
    ("0{}", "0{}.a"), ("{}.txt", "{}.out"), ("task.in.{}", "task.out.{}"),
    ("{}_in.txt", "{}_expected.txt"), ("{}.IN", "{}.OUT"), ("testInput{}.TXT", "testOutput{}.TXT"),
    ("{}.in.txt", "{}.out.txt"), ("{}.in", "{}.ok"), ("{}.in", "{}.sol"), ("{}.in", "{}.exp"),
    ("{}.in", "{}.res"), ("예제{}.in", "예제{}.out")]


def written(folder, *arguments):
    """The inputs and answers that `gen` writes, in order, and what it says."""
    done = grader("gen", *arguments, "--out", "made", cwd=folder, status=0)
    return [file.read_text() for file in sorted((folder / "made").iterdir())], done.stderr


@pytest.mark.parametrize("given, answer", NAMINGS)
@pytest.mark.parametrize("option", [("--tests", "p/tests"), ("--problem", "p")])
def test_the_usual_namings_pair_up_in_natural_order(tmp_path, given, answer, option):
    write(tmp_path, {"p/problem.yaml": ""})
    for n in (10, 2):
        write(tmp_path / "p/tests", {given.format(n): f"q{n}\n", answer.format(n): f"a{n}\n"})
    files, said = written(tmp_path, *option)
    assert files == ["a2\n", "q2\n", "a10\n", "q10\n"] and "Not used" not in said


def test_rival_files_go_with_their_own(tmp_path):
    write(tmp_path / "t", {
        "1.in": "p\n", "1.ans": "P\n", "1.out": "mine\n", "input1.txt": "q\n", "output1.txt": "Q\n",
        "2.in": "unanswered\n", "3.out": "orphan\n", "notes.md": ""})
    files, said = written(tmp_path, "--tests", "t")
    assert files == ["P\n", "p\n", "Q\n", "q\n"]
    assert "Not used: t/1.out, t/3.out, t/notes.md, t/2.in\n" in said


def test_a_problem_folder_names_what_it_leaves(tmp_path):
    write(tmp_path / "p", {"problem.yaml": "", "samples/1.in": "1\n", "samples/1.out": "1\n",
                           "tests/output3.txt": "14\n"})
    assert "Not used: p/tests/output3.txt\n" in written(tmp_path, "--problem", "p")[1]


@pytest.mark.parametrize("files, options, cause", [
    ({}, [], "t is not a folder"), ({"t/notes.md": ""}, [], "has no cases"),
    ({"t/1.in": "1\n"}, [], "no answers"), ({}, ["--problem", "13459"], "cannot go with --tests")])
def test_unusable_tests_are_refused(tmp_path, files, options, cause):
    write(tmp_path, {**PROGRAMS, **files})
    done = grader("check", "sol.py", "--tests", "t", *options, cwd=tmp_path, status=2)
    assert cause in done.stderr


@pytest.mark.parametrize("place", [".", "test", "tests", "samples"])
def test_samples_are_found_near_the_program(tmp_path, place):
    write(tmp_path, {**PROGRAMS, f"{place}/1.in": "1 2\n", f"{place}/1.out": "3\n", "9.out": "",
                     "a.out": b"\x7fELF", "notes.txt": "", "input.txt": "", "output.txt": ""})
    done = grader("check", "sol.py", cwd=tmp_path, status=0)
    assert f"Found 1 sample in {place}/" in done.stderr
    assert "Not used: 9.out, input.txt, output.txt\n" in done.stderr
    assert "Only the samples were run" in done.stdout


def test_each_program_takes_the_samples_named_after_it(tmp_path):
    write(tmp_path, {"a.py": ADD, "a1.in": "1 2\n", "a1.out": "3\n",
                     "b1.in": "x\n", "b1.out": "y\n"})
    assert "Not used: b1.in, b1.out" in grader("check", "a.py", cwd=tmp_path, status=0).stderr


@pytest.mark.parametrize("options", [(), ("--tests", "test")])
def test_a_failed_sample_is_reproduced_with_no_reference(tmp_path, options):
    write(tmp_path, {**PROGRAMS, **SAMPLE, "test/sample-1.in": "1 2 \r\n"})
    shown = grader("check", "wrong.py", *options, cwd=tmp_path, status=1).stdout
    command = shown.split("Reproduce")[1].splitlines()[0]
    assert "--problem" not in command and " ".join(options) in command
    again = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True,
                           env=environment(PATH=f"{GRADER.parent}:/usr/bin:/bin"))
    assert again.returncode == 1 and "where the answer has '3'" in again.stdout, again


def test_files_named_in_the_command_are_not_called_unused(tmp_path):
    write(tmp_path, {"c.py": "", "1.in": "1\n",
                     **{name: "print(1)\n" for name in ("a.py", "b.py", "second.py")}})
    said = grader("check", "a.py", "--reference", "b.py", "--reference", "second.py", "--tests",
                  ".", "--cases", 1, cwd=tmp_path, status=0).stderr
    [unused] = [line for line in said.splitlines() if line.startswith("Not used")]
    assert unused.endswith("c.py") and "," not in unused


def test_inputs_of_the_configured_problem_leave_it_the_problem(tmp_path):
    board = grader("gen", "--problem", 13460, "--cases", 1, status=0).stdout
    write(tmp_path, {"sol.py": "print(1)\n", "1.in": board, "1.out": "1\n",
                     "config.yaml": "problem: 13460"})
    said = grader("check", "sol.py", "--cases", 1, cwd=tmp_path).stderr
    assert "the configured default" in said and "Found 1 sample" not in said


def test_a_named_problem_is_not_displaced(tmp_path):
    write(tmp_path, {"13460.py": ADD, **SAMPLE})
    said = grader("check", "13460.py", "--cases", 1, cwd=tmp_path, status=1).stderr
    assert "Problem 13460" in said and "Found 1 sample" not in said


@pytest.mark.parametrize("options", [(), ("--generator", "gen.py")])
@pytest.mark.parametrize("place, finding", [("test", ()), ("mine", ("--case-dir", "mine"))])
def test_samples_join_loose_programs(tmp_path, options, place, finding):
    write(tmp_path, {**PROGRAMS, f"{place}/1.in": "1 2\n", f"{place}/1.out": "3\n"})
    found = report("stress", "wrong.py", "--reference", "ref.py", *options, *finding, *BRIEF,
                   cwd=tmp_path, status=1, env={"GRADER_STATE_DIR": str(tmp_path / "state")})
    assert smallest(found).startswith("1 ")


def test_saved_cases_alone_are_enough_for_loose_programs(tmp_path):
    write(tmp_path, {**PROGRAMS, "mine/ref/1.in": "1 2\n"})
    found = report("check", "wrong.py", "--reference", "ref.py", "--case-dir", "mine", *BRIEF,
                   cwd=tmp_path, status=1)
    assert smallest(found).startswith("1 ")


def test_another_problems_files_do_not_upset_a_complete_command(tmp_path):
    write(tmp_path, {**PROGRAMS, "1.in": "word\n", "1.out": "3\n", "2.in": "1 2\n", "2.out": "9\n",
                     "3.in": "1 5\n"})
    done = grader("check", "wrong.py", "--reference", "ref.py", "--generator", "gen.py", *BRIEF,
                  cwd=tmp_path, status=0)
    assert "Not used: 1.in, 1.out, 2.in, 2.out, 3.in\n" in done.stderr


def test_a_generator_needs_no_reference(tmp_path):
    write(tmp_path, {**PROGRAMS, "crash.py": "raise SystemExit(1)\n"})
    found = report("check", "crash.py", "--generator", "gen.py", *BRIEF, cwd=tmp_path, status=1)
    assert found["verdict"] == "RE"


def test_init_copies_samples(tmp_path):
    write(tmp_path, {**PROGRAMS, "examples/input7.txt": "1 2\n", "examples/output7.txt": "3\n"})
    grader("init", "p", "--tests", "examples", cwd=tmp_path, status=0)
    assert (tmp_path / "p/samples/1.out").read_text() == "3\n"
    found = report("check", "sol.py", "--problem", "p", cwd=tmp_path, status=0)
    assert "samples-only" in notes(found)
    grader("check", "wrong.py", "--problem", "p", cwd=tmp_path, status=1)


def test_init_overwrites_no_sample(tmp_path):
    write(tmp_path, {**SAMPLE, "p/samples/1.out": "mine\n"})
    assert "already exists" in grader("init", "p", "--tests", "test", cwd=tmp_path, status=2).stderr
    assert [file.read_text() for file in (tmp_path / "p").rglob("*.*")] == ["mine\n"]
