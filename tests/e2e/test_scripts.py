"""The scripts say which tool they lack, and do not make do with another."""

import json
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


def test_the_readmes_two_commands_share_one_build(tmp_path):
    """Each script runs in a copy, where it configures and builds nothing."""
    copy = tmp_path / "copy"
    shutil.copytree(ROOT / "scripts", copy / "scripts")
    for entry in ROOT.iterdir():
        if entry.name != "scripts" and not entry.name.startswith("build"):
            (copy / entry.name).symlink_to(entry)
    with (copy / "scripts/common.sh").open("a") as common:
        common.write("build() { :; }\ninstall_packages() { :; }\n")
    commands = []
    for script in ("grader", "test"):
        subprocess.run([copy / "scripts" / script, "-N"], capture_output=True)
        listed = json.loads((copy / "build/compile_commands.json").read_text())
        commands.append({each["command"] for each in listed})
    assert commands[0] and commands[0] < commands[1]
