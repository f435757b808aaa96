"""Folders of headers, from the compilers' variables and from a configuration."""

import pytest

from harness import grader, report
from problem_files import write

USES_HEADER = '#include <lib/answer.h>\n#include <stdio.h>\nint main(void) { puts(ANSWER); }\n'
HEADERS = {"work/1.in": "1\n", "work/1.out": "5\n", "work/a.c": USES_HEADER,
           "work/a.cpp": USES_HEADER, "headers/lib/answer.h": '#define ANSWER "5"\n'}


@pytest.mark.parametrize("variable, finds, misses", [
    ("CPATH", "a.c", None), ("C_INCLUDE_PATH", "a.c", "a.cpp"),
    ("CPLUS_INCLUDE_PATH", "a.cpp", "a.c")])
def test_headers_are_found_by_the_compilers_variables(tmp_path, variable, finds, misses):
    here = write(tmp_path, HEADERS)
    options = {"cwd": here / "work", "env": {variable: f"/absent::{here}/headers"}}
    grader("check", finds, status=0, **options)
    if misses:
        assert "lib/answer.h was not found" in grader("check", misses, status=1, **options).stdout
    write(tmp_path, {"headers/lib/answer.h": '#define ANSWER "66"\n'})
    assert report("check", finds, status=1, **options)["verdict"] == "WA"


def test_only_a_named_configuration_opens_folders(tmp_path):
    here = write(tmp_path, {**HEADERS, "config.yaml": "include: [headers]\n"})
    grader("check", "a.c", "--config", "../config.yaml", cwd=here / "work", status=0)
    assert "name it with --config" in grader("check", "work/a.c", cwd=here, status=2).stderr


def test_the_variables_never_open_a_folder_to_a_program_or_to_a_class(tmp_path):
    here = write(tmp_path, {**HEADERS, "p/problem.yaml": "title: Five\n", "p/samples/1.in": "1\n",
                            "p/samples/1.out": "5\n", "class/ann.c": USES_HEADER})
    env = {"CPATH": str(here / "headers")}
    write(tmp_path, {"work/a.c":
                     '#include <stdio.h>\nint main(void) { puts(fopen("%s", "r") ? "0" : "5"); }'
                     % (here / "headers/lib/answer.h")})
    done = grader("check", "a.c", cwd=here / "work", env=env)
    assert done.returncode == 0 or "not fully isolated" in done.stderr
    graded = grader("grade", "class", "--problem", "p", "--out", "out", "--format", "json",
                    cwd=here, env=env).stdout
    assert "lib/answer.h was not found" in graded


def test_a_header_that_the_reference_lacks_is_named(tmp_path):
    here = write(tmp_path, {"sol.py": "print(5)\n", "1.in": "1\n", "1.out": "5\n",
                            "ref.cpp": "#include <atcoder/absent>\nint main() {}\n"})
    said = grader("check", "sol.py", "--reference", "ref.cpp", cwd=here, status=3).stderr
    assert "atcoder/absent is part of the AtCoder Library" in said and "CPATH" in said
