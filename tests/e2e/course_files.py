"""Two tiny problems, and downloads of work on them with chosen times."""

import csv
import os
import time
import zipfile

from classroom import write_tree
from harness import grader

DOUBLE = "print(2 * int(input()))\n"
SQUARE = "print(int(input()) ** 2)\n"
# Right on the sample and the first test alone, which are worth 55.
SMALL_DOUBLE = "print(2 * min(int(input()), 5))\n"
WRONG = "input()\nprint(0)\n"


def make_problems(folder):
    files = {"config.yaml": "grading: {minimise_runs: 0}"}
    for name, title, solve in [("p", "Coin change", lambda n: 2 * n),
                               ("q", "정사각형 넓이", lambda n: n * n)]:
        files[f"{name}/problem.yaml"] = f"title: {title}\n"
        for case, n in [("samples/1", 3), ("tests/1", 5), ("tests/2", 7)]:
            files.update({f"{name}/{case}.in": f"{n}\n", f"{name}/{case}.out": f"{solve(n)}\n"})
    return write_tree(folder, files)


def hand_in(path, day, files):
    """Writes a zip or a folder whose files date from that day of March."""
    when = (2024, 3, day, 12, 0, 0)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name, when), content)
        return
    write_tree(path, files)
    for name in files:
        os.utime(path / name, (time.mktime((*when, 0, 0, -1)),) * 2)


def moodle(name, number, file="a.py"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def worksheet(*people, team_heading="Group"):
    """Each person is a name and a team, numbered from 1."""
    return "".join([
        f"Identifier,Full name,Status,{team_heading},Grade,Maximum Grade,"
        "Last modified (submission),Last modified (grade)\n",
        *(f"Participant {number},{name},-,{team},,100.00,-,-\n"
          for number, (name, team) in enumerate(people, 1))])


def mark(folder, *arguments, problems="p", out="out", status=0):
    chosen = [word for problem in problems for word in ("--problem", problem)]
    return grader("grade", *arguments, *chosen, "--out", out, "--search-cases", 0, cwd=folder,
                  status=status)


def table(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


def changes(out):
    return {row["name"]: (row["before"], row["after"], row["why"])
            for row in table(out / "changes.csv")}
