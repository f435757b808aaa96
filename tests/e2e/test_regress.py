"""grader regress, on a small copy of the project's layout."""

import json
import os
import shutil
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from harness import ROOT, environment, grader
from planted import RIGHT, write, wrong_when

ACCEPTED = "13459/accepted/right.py"
BLUE_FIRST = wrong_when("rows[1][1] == 'B'")
# Too plain for the suite, and among the first boards of the search.
RARE_BOARD = "3 5\n#####\n#OBR#\n#####\n"
RARE = wrong_when(f"rows == {tuple(RARE_BOARD.split()[2:])}")


class Project:
    def __init__(self, root):
        self.root = root
        self.usual = ("--seed", 1)
        self.suite = root / "cases/marble-escape/suite.txt"
        shutil.copytree(ROOT / "cases/marble-escape", self.suite.parent)
        library = self.suite.with_name("library.txt")
        write(library, "".join(library.read_text().splitlines(keepends=True)[:20]))
        write(root / "config.yaml", "search: {counterexamples: 1, cases_after_failure: 0, "
                                    "minimise_runs: 30}\n")
        self.add(ACCEPTED, RIGHT)

    def narrow(self, only):
        """Makes runs cheap: one check, and a suite of the samples and the seeded boards."""
        write(self.suite, "format 1\n")
        self.usual += ("--only", only)

    def add(self, name, text):
        return write(self.root / "submissions" / name, text)

    def regress(self, *arguments, cases=12, **options):
        return grader("regress", *self.usual, "--cases", cases, *arguments, cwd=self.root,
                      **options)

    def checks(self, *arguments, **options):
        results = json.loads(self.regress("--format", "json", *arguments, **options).stdout)
        return {check["id"]: check for check in results["checks"]}

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_known_verdicts_pass_and_the_strength_is_reported(project):
    project.add("13459/wrong_answer/blue.py", BLUE_FIRST)
    project.add("13459/run_time_error/crash.py", "raise ValueError\n")
    project.add("13459/time_limit_exceeded/loop.py", "while True: pass\n")
    project.add("13459/accepted/notes.txt", "Not a program.\n")
    checks = project.checks("--time-limit", 0.5, status=0)
    assert checks["13459/time_limit_exceeded/loop.py"]["message"] == "caught: TLE on sample 1"
    assert checks["13459/accepted/notes.txt"]["status"] == "skipped"
    assert checks["13459/suite-strength"]["strength"]["red-must-move"] > 0


def test_a_bug_planted_in_an_accepted_program_is_named_and_its_commands_reproduce_it(project):
    project.add(ACCEPTED, RIGHT.replace("range(10)", "range(11)"))
    before = project.files()
    output = project.regress(cases=40, status=1).stdout
    assert f"failed  {ACCEPTED}: should pass, but gets WA" in output
    assert project.files() == before
    for label in ("Reproduce", "Rerun"):
        line = next(line for line in output.splitlines() if line.startswith(label))
        again = subprocess.run(line.removeprefix(label), shell=True, cwd=project.root,
                               env=environment(), capture_output=True, text=True)
        assert again.returncode == 1 and "Wrong answer" in again.stdout, again.stderr


def test_a_corrupt_stored_answer_is_named_and_no_program_is_blamed(project):
    write(project.root / "cases/13459/mine.in", RARE_BOARD)
    write(project.root / "cases/13459/mine.ans", "1\n")
    checks = project.checks(status=1)
    assert checks["13459/stored-cases"]["message"] == (
        'cases/13459/mine.in: the stored answer is "1", but the reference gives "0"')
    assert checks[ACCEPTED]["status"] == "passed"


@pytest.mark.parametrize("line, cause", [
    ("13459 basics R #####/#OBR#/#####", "the stored answer"),
    ("13459 basics R #####/#OBX#/#####", "X")])
def test_a_corrupt_line_of_the_suite_is_named(project, line, cause):
    lines = [*project.suite.read_text().splitlines(), line]
    write(project.suite, "\n".join(lines) + "\n")
    message = project.checks("--only", "stored", status=1)["13459/stored-cases"]["message"]
    assert f"suite.txt:{len(lines)}" in message and cause in message


def test_removing_the_cases_that_catch_a_wrong_program_is_named(project):
    name = "13459/wrong_answer/eleven.py"
    project.add(name, RIGHT.replace("range(10)", "range(11)"))
    project.regress(status=0)
    for file in project.suite.parent.glob("*.txt"):
        kept = [line for line in file.read_text().splitlines()
                if line.startswith(("format", ";")) or not 9 <= len(line.split()[2]) <= 13]
        write(file, "\n".join(kept) + "\n")
    checks = project.checks(status=1)
    assert "none of the suite's" in checks[name]["message"]
    assert "allows-11-tilts" in checks["13459/suite-strength"]["message"]


def test_the_wrong_verdict_or_a_compile_error_is_a_surprise(project):
    project.narrow("crash")
    project.add("13459/wrong_answer/crash.py", "raise ValueError\n")
    project.add("13459/run_time_error/broken.py", "def (\n")
    output = project.regress("--only", "broken", status=1).stdout
    assert "should get WA, but gets RE on sample 1 instead" in output
    assert "broken.py: does not compile" in output


def test_saving_closes_a_gap_in_the_suite_and_never_saves_twice(project):
    project.add("13459/wrong_answer/rare.py", RARE)
    project.narrow("rare.py")
    assert "the search finds WA" in project.regress("--save", cases=200, status=1).stdout
    [saved] = (project.root / "cases/13459").glob("*.in")
    assert (saved.read_text(), saved.with_suffix(".ans").read_text()) == (RARE_BOARD, "0\n")
    project.regress("--save", status=0)

    project.add(ACCEPTED, RARE)
    before = project.files()
    assert "Saved" not in project.regress("--only", ACCEPTED, "--save", cases=30, status=1).stdout
    assert project.files() == before


def test_a_baseline_keeps_a_rare_find_red_until_it_is_fixed(project):
    project.narrow(ACCEPTED)
    project.regress("--out", "0", status=0)
    project.add(ACCEPTED, RARE)
    project.regress(status=0)
    first = project.checks("--baseline", "0/regress.json", "--out", "1", cases=200, status=1)
    assert first[ACCEPTED]["change"] == "newly-failing"
    assert (project.root / "1" / ACCEPTED / "index.html").exists()
    assert project.checks("--baseline", "1/regress.json", status=1)[ACCEPTED]["change"] is None
    project.add(ACCEPTED, RIGHT)
    fixed = project.regress("--baseline", "1/regress.json", status=0).stdout
    assert f"{ACCEPTED}: newly passing" in fixed


def test_clearly_slower_is_only_a_warning(project):
    project.narrow(ACCEPTED)
    project.regress("--out", "0", cases=27, status=0)
    project.add(ACCEPTED, "import time\nuntil = time.process_time() + 0.06\n"
                          "while time.process_time() < until: pass\n" + RIGHT)
    output = project.regress("--baseline", "0/regress.json", cases=27, status=0)
    assert "warning: slower than in the baseline" in output.stdout


def test_a_known_failure_is_tolerated_and_flagged_once_fixed(project):
    project.narrow(ACCEPTED)
    listed = project.add("known-failures.yaml", f"failures:\n  {ACCEPTED}: being rewritten\n")
    assert "listed as a known failure, but it passed" in project.regress(status=0).stdout
    project.add(ACCEPTED, "print(7)\n")
    assert "known failure: being rewritten" in project.regress(status=0).stdout
    write(listed, "failures:\n  13459/accepted/rihgt.py: why\n")
    assert f"did you mean '{ACCEPTED}'" in project.regress(status=2).stderr
    write(listed, f"failures:\n  {ACCEPTED}:\n")
    assert "give the reason" in project.regress(status=2).stderr


def test_shards_make_every_check_once(project):
    project.add("13459/wrong_answer/seven.py", "print(7)\n")
    shards = [project.checks("--shard", f"{i}/2", status=0) for i in (1, 2)]
    assert all(shards) and sorted([*shards[0], *shards[1]]) == sorted(project.checks())
    assert project.checks("--shard", "9/9", status=0) == {}


def test_nothing_to_run_and_bad_files_are_usage_errors(project):
    assert "no check matches" in project.regress("--only", "absent", status=2).stderr
    assert "nothing to run" in project.regress("cases", status=2).stderr
    write(project.root / "new.json", '{"format": 99}')
    assert "newer grader" in project.regress("--baseline", "new.json", status=2).stderr
    project.add("13459/wrong-answer/a.py", RIGHT)
    assert "did you mean 'wrong_answer'" in project.regress(status=2).stderr


def test_a_folder_without_submissions_is_told_the_layout(tmp_path):
    assert "<problem>/accepted/" in grader("regress", cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_programs_output_stays_text_in_xml_markdown_and_the_log(project, form):
    noise = b"::warning::forged\n ##[warning]forged ]]></failure></pre><b>\x00\x1b\xff\r::warning::"
    name = "13459/accepted/a,b%|.py"
    project.narrow("accepted")
    project.add(name, f"import sys\nsys.stdout.buffer.write({noise!r})\n")
    summary = write(project.root / "summary.md", "earlier\n")
    done = project.regress("--junit", "junit.xml", "--format", form, status=1,
                           env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)})
    log = done.stdout + done.stderr
    [command] = [line for line in log.splitlines() if line.lstrip().startswith("::")]
    assert command.startswith("::error file=submissions/13459/accepted/a%2Cb%25|.py,title=")
    assert "forged" in log and "##[" not in log

    tree = ElementTree.parse(project.root / "junit.xml").getroot()
    assert (tree.get("tests"), tree.get("failures")) == ("2", "1")
    failure = tree.find("testsuite/testcase/failure")
    assert "should pass" in failure.get("message") and "]]></failure>" in failure.text
    markdown = summary.read_text()
    assert markdown.startswith("earlier\n### grader regress: 1 passed, 1 failed")
    assert "forged" in markdown and "<b>" not in markdown and "%|" not in markdown


def test_a_problem_folder_is_held_to_its_own_submissions_and_samples(project):
    folder = shutil.copytree(ROOT / "examples/mean", project.root / "problems/mean")
    checks = project.checks("problems", status=0)
    assert checks["mean/wrong_answer/two_places.py"]["message"].startswith("caught: WA")
    answer = min(path for path in (folder / "samples").iterdir() if path.suffix != ".in")
    write(answer, "123456\n")
    checks = project.checks(folder, "--only", "stored", status=1)
    assert 'the stored answer is "123456"' in checks["mean/stored-cases"]["message"]


@pytest.mark.parametrize("place", ["13459", "mean/submissions"])
@pytest.mark.parametrize("folder, verdict, source", [
    ("memory_limit_exceeded", "MLE", "print(len(b'x' * (200 << 20)))\n"),
    ("output_limit_exceeded", "OLE", "for _ in range(200): print('x' * (1 << 20))\n")])
def test_a_verdict_folder_is_enforced_wherever_it_is(project, place, folder, verdict, source):
    shutil.copytree(ROOT / "examples/mean", project.root / "submissions/mean")
    project.narrow(folder)
    project.add(f"{place}/{folder}/greedy.py", source)
    project.add(f"{place}/{folder}/modest.py", "print(7)\n")
    greedy, modest = project.checks("--memory-limit", 64, status=1).values()
    assert greedy["message"].startswith(f"caught: {verdict}")
    assert modest["message"].startswith(f"should get {verdict}, but gets WA")


def test_a_package_forbids_verdicts_that_its_format_does_not_permit(project):
    package = project.root / "double"
    write(package / "problem.yaml", "problem_format_version: 2025-09\nname: Double\n"
                                    "limits: {time_limit: 2}\n")
    for group, number in [("sample", 1), ("secret", 2)]:
        write(package / f"data/{group}/1.in", f"{number}\n")
        write(package / f"data/{group}/1.ans", f"{2 * number}\n")
    write(package / "submissions/accepted/a.py", "print(2 * int(input()))\n")
    write(package / "submissions/wrong_answer/b.py", "print(7 // (2 - int(input())))\n")
    checks = project.checks(package, status=1)
    assert checks["double/accepted/a.py"]["status"] == "passed"
    assert "but gets RE on" in checks["double/wrong_answer/b.py"]["message"]


def test_a_report_is_written_to_a_named_pipe(project):
    project.narrow("accepted")
    os.mkfifo(project.root / "pipe")
    with open(os.open(project.root / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        project.regress("--junit", "pipe", status=0)
        assert ElementTree.fromstring(pipe.read()).get("failures") == "0"
    assert (project.root / "pipe").is_fifo()
