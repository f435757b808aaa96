"""Makes small classes and grades them on a small frozen suite."""

import io
import json
import zipfile

from harness import SUBMISSIONS, grader

RIGHT = (SUBMISSIONS / "13460/accepted/bfs.py").read_text()
ALLOWS_ELEVEN = RIGHT.replace("depth == 10", "depth == 11")
ALWAYS_ONE = "input()\nprint(1)\n"

ELEVEN_TILTS = "5 7\n#######\n##BR###\n#.....#\n#O....#\n#######\n"
# The default weights make these groups worth 10, 25 and 20 of 55.
BOARDS = [("samples", "3 5\n#####\n#ROB#\n#####\n"),
          ("basics", "3 7\n#######\n#R.O.B#\n#######\n"),
          ("basics", "3 5\n#####\n#RBO#\n#####\n"),
          ("limit", ELEVEN_TILTS)]


def write_tree(folder, files):
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def freeze(out, boards=BOARDS):
    cases = [{"name": f"case {number}", "group": group, "input": board}
             for number, (group, board) in enumerate(boards)]
    suite = json.dumps({"format": 1, "seed": 1, "cases": cases})
    for problem in (13459, 13460):
        if not (out / f"suite/{problem}.json").exists():
            write_tree(out, {f"suite/{problem}.json": suite})


def grade(folder, *arguments, out="out", status=0, problem=("--problem", 13460), search=0):
    """Runs grade in `folder`, with little minimising unless that has a config.yaml."""
    freeze(folder / out)
    if not (folder / "config.yaml").exists():
        write_tree(folder, {"config.yaml": "grading: {minimise_runs: 5}"})
    return grader("grade", *arguments, *problem, "--out", out, "--search-cases", search,
                  cwd=folder, status=status)


def students(out):
    return {each["name"]: each
            for each in json.loads((out / "results.json").read_text())["students"]}


def scores(out):
    return {each["name"]: each["score"]
            for each in json.loads((out / "results.json").read_text())["totals"]}


def remarks(student):
    return {remark["id"]: remark["text"]["en"] for remark in student["remarks"]}
