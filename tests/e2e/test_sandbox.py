"""The sandbox as a whole: other users, a killed grader, doctor and version managers."""

import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import BUILD, GRADER, SUBMISSIONS, environment, grader, report
from hosts import eventually


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run unprivileged")
@pytest.mark.parametrize("program", ["sandbox_test", "program_test"])
def test_containment_holds_for_an_unprivileged_user(program):
    nobody = pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory() as name:
        prefix = Path(name)
        prefix.chmod(0o755)
        shutil.copytree(BUILD / "libexec", prefix / "libexec")
        (prefix / "tests").mkdir()
        copy = shutil.copy(BUILD / "tests" / program, prefix / "tests")
        done = subprocess.run(
            [copy, "--gtest_filter=*Containment*:Sandbox.*"], user=nobody.pw_uid,
            group=nobody.pw_gid, extra_groups=[], cwd=prefix, capture_output=True, text=True,
            env={"PATH": "/usr/bin:/bin", "HOME": nobody.pw_dir})
    assert done.returncode == 0 and "[       OK ]" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize("options", [[], ["--fresh"]])
def test_killed_grader_takes_its_children_along(tmp_path, options):
    program = tmp_path / "13460.py"
    program.write_text("import os, time\nopen(f'pid-{os.getpid()}', 'w')\ntime.sleep(100)")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    command = [GRADER, "check", program, "--time-limit", "100", "--cases", "1", *options]
    with subprocess.Popen(command, env=environment(TMPDIR=str(scratch))) as process:
        try:
            mark = eventually(lambda: next(scratch.glob("*/pid-*"), None))
        finally:
            process.kill()
    eventually(lambda: not Path("/proc", mark.name.removeprefix("pid-")).exists())
    eventually(lambda: not any(scratch.iterdir()))


def test_doctor_says_what_to_install(tmp_path):
    text = grader("doctor", status=0, env={"PATH": str(tmp_path)}).stdout
    assert "g++ is not installed; on Debian or Ubuntu: sudo apt install g++" in text
    found = report("doctor")
    assert next(entry for entry in found["languages"] if entry["name"] == "cpp")["ready"]
    assert found["isolation"]["seccomp"]


def test_missing_toolchain_is_not_a_compile_error(tmp_path):
    program = SUBMISSIONS / "13460" / "accepted" / "bfs.cpp"
    assert "g++" in grader("check", program, status=3, env={"PATH": str(tmp_path)}).stderr


def test_interpreter_behind_a_version_managers_shim(tmp_path):
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", tmp_path / "3"], check=True)
    shim = tmp_path / "shims" / "python3"
    shim.parent.mkdir()
    shim.write_text(f'#!/bin/sh\necho >> {tmp_path}/calls\nexec {tmp_path}/3/bin/python3 "$@"\n')
    shim.chmod(0o755)
    for _ in range(2):
        grader("check", SUBMISSIONS / "13460" / "accepted" / "bfs.py", "--cases", 3, status=0,
               env={"PATH": f"{shim.parent}:/usr/bin"})
    assert (tmp_path / "calls").read_text() == "\n"
