"""Runs the built grader the way a user does."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GRADER_BUILD_DIR", ROOT / "build"))
GRADER = BUILD / "bin" / "grader"
SUBMISSIONS = ROOT / "submissions"


def built_with_asan():
    return b"__asan_init" in GRADER.read_bytes()


def environment(**changes):
    """English, with a cache shared by the tests and apart from the user's, outside any CI."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("GITHUB_", "LC_", "LANG"))}
    return {**kept, "LANG": "C.UTF-8", "GRADER_CACHE_DIR": str(BUILD / "test-cache"), **changes}


def grader(*arguments, status=None, stdin="", cwd=ROOT, env=None, fix=False):
    """Returns the finished process; with `status`, asserts that it exited that way.

    The search for a fix takes seconds, so it is off unless `fix` asks for it.
    """
    if not fix and len(arguments) > 1 and arguments[0] in ("check", "shrink", "stress"):
        arguments = (arguments[0], "--no-fix", *arguments[1:])
    done = subprocess.run(
        [GRADER, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8",
        cwd=cwd, env=environment(**(env or {})), timeout=600)
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def descendants(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        try:
            for child in listing.read_text().split():
                found += [int(child), *descendants(child)]
        except OSError:
            continue
    return found


def report(*arguments, **options):
    """Returns the command's JSON report."""
    return json.loads(grader(*arguments, "--format", "json", **options).stdout)
