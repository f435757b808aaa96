"""grade on hosts that lack part of the sandbox: it isolates in another way, or refuses."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from classroom import scores
from harness import BUILD, GRADER, ROOT
from hosts import DOUBLE, GRADE, PROBLEM, RIGHT, lacking, run, set_class
from problem_files import write

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change its user")
WSL = "notification"
CONTAINER = pytest.param("landlock", marks=as_root)
GVISOR = pytest.param("landlock flags", marks=as_root)


@pytest.fixture
def open_folder():
    """Unlike tmp_path, one that every user can enter."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        mask = os.umask(0o022)
        yield Path(name)
        os.umask(mask)


def right_if_refused(action):
    return f"import os, socket\ntry:\n    {action}\nexcept OSError:\n    {DOUBLE}"


def close(folder, *names):
    for name in names:
        (folder / name).chmod(0o700)


@pytest.mark.parametrize("lacks, unguarded", [("landlock privileges", "file access"),
                                              ("seccomp", "network access")])
def test_grade_refuses_without_isolation_and_check_warns(tmp_path, lacks, unguarded):
    set_class(tmp_path, {"ann.py": DOUBLE})
    refusal = run(tmp_path, lacking(lacks) + GRADE, status=3)
    assert unguarded in refusal and "--no-sandbox" in refusal
    assert not (tmp_path / "out").exists()
    assert "MISSING" in run(tmp_path, lacking(lacks) + [GRADER, "doctor"])
    check = [GRADER, "check", "class/ann.py", "--problem", "p"]
    assert f"not fully isolated ({unguarded}" in run(tmp_path, lacking(lacks) + check)
    run(tmp_path, lacking(lacks) + GRADE + ["--no-sandbox"])
    assert scores(tmp_path / "out") == {"ann": 100}


@pytest.mark.parametrize("lacks", [WSL, CONTAINER, GVISOR])
def test_right_programs_pass_and_none_gets_out(open_folder, lacks):
    actions = {"answer": f"open('{open_folder}/p/tests/1.out')",
               "classmate": f"open('{open_folder}/class/python.py')",
               "results": f"os.listdir('{open_folder}/out')",
               "cache": f"os.listdir('{open_folder}/cache')",
               "write": f"open('{open_folder}/mark', 'w')",
               "fork": "os.fork() or os._exit(0)",
               "signal": "os.kill(os.getppid(), 0)",
               "network": "socket.socket()"}
    programs = {f"{name}.py": right_if_refused(action) for name, action in actions.items()}
    programs.update(RIGHT, **{"scratch.py": "open('mine', 'w').write('x')\n" + DOUBLE})
    set_class(open_folder, {**programs, "control.py": right_if_refused("os.getpid()")})
    close(open_folder, "p", "class")
    run(open_folder, lacking(lacks) + GRADE, GRADER_CACHE_DIR=str(open_folder / "cache"))
    assert scores(open_folder / "out") == {"control": 0, **{Path(p).stem: 100 for p in programs}}


def test_containment_holds_without_notification(tmp_path):
    tests = [BUILD / "tests/program_test", "--gtest_filter=*Containment*"]
    assert "OK ] Containment.CannotFork" in run(tmp_path, lacking(WSL) + tests)


@as_root
def test_without_landlock_a_tool_that_only_root_can_use_is_passed_over(open_folder, tmp_path):
    write(tmp_path, {"python3": "#!/bin/sh\nexit 1"}).joinpath("python3").chmod(0o755)
    close(set_class(open_folder, {"ann.py": DOUBLE}), "p", "class")
    run(open_folder, lacking("landlock") + GRADE, PATH=f"{tmp_path}:/usr/bin")
    assert scores(open_folder / "out") == {"ann": 100}


@as_root
@pytest.mark.parametrize("exposed", ["p", "class", "out", "linked"])
def test_without_landlock_grade_refuses_what_other_users_can_read(open_folder, exposed):
    set_class(open_folder, {"ann.py": DOUBLE})
    (open_folder / "out").mkdir()
    (open_folder / "p/tests/1.out").rename(open_folder / "linked")
    (open_folder / "p/tests/1.out").symlink_to(open_folder / "linked")
    close(open_folder, *{"p", "class", "out", "linked"} - {exposed})
    refusal = run(open_folder, lacking("landlock") + GRADE, status=3)
    assert f"programs could read {open_folder / exposed}:" in refusal
    close(open_folder, exposed)
    run(open_folder, lacking("landlock") + GRADE)
    assert scores(open_folder / "out") == {"ann": 100}


@pytest.mark.parametrize("lacks", [WSL, CONTAINER, GVISOR])
def test_gradescopes_autograder_works_and_hides_the_answers(open_folder, lacks):
    source = shutil.copytree(ROOT / "integrations/gradescope", open_folder / "source")
    write(source, {**PROBLEM, "assignment.yaml": "problems: [p]"})
    write(open_folder, {"submission/a.py": right_if_refused(f"open('{source}/p/tests/1.out')")})
    run(open_folder, lacking(lacks) + [source / "run_autograder"],
        PATH=f"{GRADER.parent}:{os.environ['PATH']}")
    assert json.loads((open_folder / "results/results.json").read_text())["score"] == 100


@pytest.mark.parametrize("lacks", [WSL, GVISOR])
def test_doctor_says_what_stands_in(tmp_path, lacks):
    found = json.loads(run(tmp_path, lacking(lacks) + [GRADER, "doctor", "--format", "json"]))
    assert found["isolation"]["missing"] == []
    assert not found["isolation"]["seccomp_notification"]
    assert found["isolation"]["separate_user"] == (lacks != WSL)
