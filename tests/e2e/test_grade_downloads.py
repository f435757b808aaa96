"""Finding the students and their programs in whatever the teacher downloaded."""

import io
import json
import tarfile
import unicodedata

import pytest
from classroom import RIGHT, grade, remarks, scores, students, write_tree, zipped

LAYOUTS = {
    "files": {"ann.py": RIGHT, "bo.py": RIGHT, "README.md": "", "roster.csv": ""},
    "wrapped": {"hw/ann/main.py": RIGHT, "hw/bo/src/a.py": RIGHT, "__MACOSX/hw/._ann.py": "x"},
    "by problem": {"13460/ann.py": RIGHT, "13460/bo.py": RIGHT},
    "moodle": {"ann_11_assignsubmission_file_/a.py": RIGHT,
               "bo_12_assignsubmission_file_b.zip": zipped({"b/main.py": RIGHT})},
    "canvas": {"ann_LATE_101_9001_a-1.py": RIGHT, "bo_102_9002_my_code.py": RIGHT},
    "blackboard": {"HW_ann_attempt_2024-03-01-10-00-00.txt": "receipt",
                   "HW_ann_attempt_2024-03-01-10-00-00_z.py": "input()",
                   "HW_ann_attempt_2024-03-02-10-00-00_a.py": RIGHT,
                   "HW_bo_attempt_2024-03-01-11-00-00_a.py": RIGHT},
    "classroom": {"hw-submissions/hw-ann/a.py": RIGHT, "hw-submissions/hw-ann/.git/b.py": "",
                  "hw-submissions/hw-bo/a.py": RIGHT, "hw-submissions/hw-bo/test_a.py": "input()"},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_same_class_zipped_or_not(tmp_path, layout):
    write_tree(tmp_path / "class", LAYOUTS[layout])
    write_tree(tmp_path, {"class.zip": zipped(LAYOUTS[layout])})
    for download in ("class", "class.zip"):
        grade(tmp_path, download, "--drop-missing")
        assert scores(tmp_path / "out") == {"ann": 100, "bo": 100}


def test_paths_from_a_shell_pattern_are_students(tmp_path):
    write_tree(tmp_path, {"ann/a.py": RIGHT, "bo/a.py": RIGHT, "cy.zip": zipped({"a.py": RIGHT})})
    for paths in (["ann", "bo", "cy.zip"], ["ann/a.py", "bo/a.py", "cy.zip"]):
        grade(tmp_path, *paths, "--drop-missing")
        assert scores(tmp_path / "out") == {"ann": 100, "bo": 100, "cy": 100}


def test_numbers_in_a_students_own_file_name_are_not_canvas_ids(tmp_path):
    names = ["hw_3_1001_ann", "hw_3_1002_bo", "cy_2024_1"]
    write_tree(tmp_path / "class", {f"{name}.pdf": "" for name in names})
    grade(tmp_path, "class", status=4)
    assert set(scores(tmp_path / "out")) == set(names)


def test_korean_names_survive_cp949_and_decomposition(tmp_path):
    archive = zipped({"XXXXXX/a.py": RIGHT, unicodedata.normalize("NFD", "이영희/a.py"): RIGHT})
    write_tree(tmp_path, {"class.zip": archive.replace(b"XXXXXX", "김철수".encode("cp949"))})
    grade(tmp_path, "class.zip")
    assert scores(tmp_path / "out") == {"김철수": 100, "이영희": 100}


def test_a_baekjoonhub_tree_gives_its_problems(tmp_path):
    write_tree(tmp_path / "ann", {
        "백준/Gold/13460.\u2005구슬\u2005탈출\u20052/구슬\u2005탈출\u20052.py": RIGHT,
        "백준/Gold/moved/a.py": "input()\nprint(1)", "백준/Bronze/1000.\u2005A＋B/main.py": "input()",
        "백준/Gold/moved/README.md": "# [Gold I] 구슬 탈출 - 13459 \n"})
    grade(tmp_path, "ann", problem=())
    results = json.loads((tmp_path / "out/results.json").read_text())["students"]
    assert [(each["name"], each["problem"], each["verdict"]) for each in results] == [
        ("ann", "13459", "WA"), ("ann", "13460", "AC")]


def test_nobody_vanishes(tmp_path):
    write_tree(tmp_path / "class", {
        "ann/main.py": RIGHT, "ann/old.py": "input()", "bo/report.pdf": "", "cy.hwp": "",
        "di/work.zip": "not a zip"})
    (tmp_path / "class/ed").mkdir()
    (tmp_path / "class/flo.py").symlink_to("ann/main.py")
    write_tree(tmp_path, {"roster.csv": "name\nann\nbo\ncy\ndi\ned\nflo\ngus\n"})
    grade(tmp_path, "class", "--roster", "roster.csv", status=4)
    found = students(tmp_path / "out")
    assert {name: (each["score"], *remarks(each)) for name, each in found.items()} == {
        "ann": (100, "several-files"), "bo": (None, "no-code"), "cy": (None, "no-code"),
        "di": (None, "unreadable", "no-code"), "ed": (0, "no-code"),
        "flo": (None, "link", "no-code"), "gus": (0, "absent")}
    assert "main.py was graded, and not: old.py" in remarks(found["ann"])["several-files"]
    assert "report.pdf" in remarks(found["bo"])["no-code"]


def test_a_program_may_span_files(tmp_path):
    write_tree(tmp_path / "class", {
        "ann/main.py": "import solver\n", "ann/solver.py": RIGHT,
        "bo/main.cpp": '#include "one.h"\nint main() { one(); }', "bo/one.h": "void one();",
        "bo/one.cpp": '#include <stdio.h>\nvoid one() { puts("1"); }'})
    grade(tmp_path, "class")
    found = students(tmp_path / "out")
    assert (found["ann"]["score"], found["bo"]["samples"]["passed"]) == (100, 1)


def test_archive_entries_stay_in_the_work_folder(tmp_path):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
        archive.addfile(link)
        for name in ("link/stray.py", "../../../../stray.py", f"{tmp_path}/stray.py"):
            archive.addfile(tarfile.TarInfo(name))
    write_tree(tmp_path / "class", {"ann.tar.gz": buffer.getvalue(), "bo.py": RIGHT})
    grade(tmp_path, "class", status=4)
    assert set(tmp_path.rglob("stray.py")) == {
        *tmp_path.glob("out/hand-ins/*/**/stray.py"), tmp_path / "out/sources/13460/ann/stray.py"}
    assert set(scores(tmp_path / "out")) == {"ann", "bo"}


def test_a_limit_refuses_one_student_alone(tmp_path):
    deep = zipped({"a.zip": zipped({"main.py": RIGHT})})
    write_tree(tmp_path, {
        "config.yaml": "grading: {archive: {student_mb: 1, student_files: 9, nesting: 1}}",
        "class.zip": zipped({
            "ann/a.py": RIGHT, "big/a.py": "#" * (2 << 20), "deep.zip": deep,
            "packed.zip": zipped({"a.py": "#" * (2 << 20)}),
            "many.zip": zipped({f"{number}.py": "" for number in range(10)})})})
    grade(tmp_path, "class.zip", status=4)
    found = students(tmp_path / "out")
    assert found["ann"]["score"] == 100
    for name, setting in [("big", "student_mb"), ("packed", "student_mb"), ("deep", "nesting"),
                          ("many", "student_files")]:
        assert (found[name]["status"], found[name]["provisional_status"]) == ("held", "refused")
        assert setting in remarks(found[name])["over-limit"]


def test_a_download_that_is_cut_short_or_too_large_is_refused(tmp_path):
    whole = zipped({"ann.py": RIGHT, "bo.py": RIGHT})
    write_tree(tmp_path, {"cut.zip": whole[:-200], "whole.zip": whole,
                          "config.yaml": "grading: {archive: {files: 1}}"})
    assert "cut short" in grade(tmp_path, "cut.zip", status=2).stderr
    assert "more than 1 files" in grade(tmp_path, "whole.zip", status=2).stderr
