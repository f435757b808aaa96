"""Keeps the manual true: its examples run, its links resolve and it lists every option."""

import os
import re
import shlex
import shutil
import subprocess

import pytest

from harness import GRADER, ROOT, environment, grader

README = (ROOT / "README.md").read_text()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = re.findall(r"^(?:\S*scripts/)?grader (?!serve)(.*?)(?:  +#.*)?$", README, re.M)


def assert_quotes(quoted, printed):
    # Counts of cases depend on how far the search got.
    printed = re.sub(r"\d[\d,]*\d", "N", printed)
    for line in quoted.splitlines():
        assert line == "…" or re.sub(r"\d[\d,]*\d", "N", line) in printed


def test_the_readme_shows_all_four_uses():
    assert {"check", "stress", "grade", "regress"} <= {example.split()[0] for example in EXAMPLES}


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_readme_example_runs(example, tmp_path):
    for folder in ("submissions", "examples", "cases"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    first = example == EXAMPLES[0]
    here = tmp_path / re.search(r"^cd (.*)", README, re.M)[1] if first else tmp_path
    # A busy machine must not run out of time before it reaches the fix.
    (here / "config.yaml").write_text("fix: {budget: 120}" if first else "search: {budget: 0.5}")
    done = grader(*shlex.split(example), cwd=here, env={"GRADER_STATE_DIR": str(tmp_path)},
                  status=1 if first else 0, fix=first)
    if first:
        quoted = re.search(r"```text\n(.*?)```", README, re.S)[1]
        assert "\nExpected " in quoted and "\nFix " in quoted
        assert_quotes(quoted, done.stdout)


@pytest.mark.parametrize("guide", ["debugging", "grading", "problems", "ci"])
def test_a_guide_quotes_what_its_commands_print(guide, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "config.yaml").write_text("fix: {budget: 120}")
    env = environment(PATH=f"{GRADER.parent}:{os.environ['PATH']}", GRADER_STATE_DIR=str(tmp_path))
    text = (ROOT / "docs" / f"{guide}.md").read_text()
    # Commands after the last quoted output are not part of the walk-through.
    script = ""
    for kind, block in re.findall(r"^```(sh|text)\n(.*?)^```", text, re.S | re.M):
        if kind == "sh":
            script += block
            continue
        done = subprocess.run(["bash", "-c", script], cwd=tmp_path, env=env, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
        assert_quotes(block, done.stdout)
        script = ""


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in README] == []


def test_every_option_is_documented():
    documented = set(re.findall(r"--[a-z-]+", (ROOT / "docs/commands.md").read_text()))
    commands = re.findall(r"^  (\w+)  +[A-Z]", grader("--help").stdout, re.M)
    assert len(commands) == 14
    for command in commands:
        options = set(re.findall(r"^  (--[a-z-]+)", grader(command, "--help").stdout, re.M))
        assert options <= documented, command
