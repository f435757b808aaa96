"""The scripts say which tool they lack, and do not make do with another."""

import shutil
import subprocess

import pytest

from harness import ROOT


def run_with_only(tools, folder, *command):
    """Without dpkg-query on PATH, the scripts install nothing."""
    for tool in ("bash", "dirname", "readlink", "realpath", "cat", "grep"):
        (folder / tool).symlink_to(shutil.which(tool))
    for tool in tools:
        (folder / tool).symlink_to(shutil.which("true"))
    return subprocess.run(command, cwd=ROOT, env={"PATH": str(folder)}, text=True,
                          capture_output=True)


@pytest.mark.parametrize("linter", ["format", "tidy"])
def test_lint_takes_no_other_version_of_a_clang_tool(tmp_path, linter):
    others = [f"clang-{linter}", f"clang-{linter}-18"]
    done = run_with_only(others, tmp_path, "scripts/lint", linter)
    assert done.returncode == 3
    assert f"needs clang-{linter}-14" in done.stderr


def test_the_tarball_asks_for_micromamba(tmp_path):
    done = run_with_only([], tmp_path, "scripts/tarball/toolchain", tmp_path / "toolchain", "2.28")
    assert done.returncode == 1
    assert "micromamba" in done.stderr and "scripts/package deb" in done.stderr
