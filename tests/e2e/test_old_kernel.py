"""A kernel that gives no descriptor for a process's end, like the 4.18 of RHEL 8."""

import subprocess

from classroom import students
from harness import ROOT
from hosts import DOUBLE, GRADE, RIGHT, run, set_class


def test_verdicts_are_the_same_without_a_pidfd(tmp_path):
    shim, log = tmp_path / "no_pidfd.so", tmp_path / "log"
    subprocess.run(["gcc", "-shared", "-fPIC", ROOT / "tests/e2e/no_pidfd.c", "-o", shim, "-ldl"],
                   check=True)
    set_class(tmp_path, {"c.c": RIGHT["c.c"], "python.py": DOUBLE, "crash.py": "1 / 0"})
    run(tmp_path, GRADE + ["--fresh"], LD_PRELOAD=str(shim), NO_PIDFD_LOG=str(log),
        ASAN_OPTIONS="verify_asan_link_order=0")
    assert "clone" in log.read_text()
    verdicts = {name: student["verdict"] for name, student in students(tmp_path / "out").items()}
    assert verdicts == {"c": "AC", "python": "AC", "crash": "RE"}
