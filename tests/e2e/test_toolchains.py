"""Tools that are broken, newer or in a prefix of their own, imitated by scripts."""

import os
import shutil

import pytest

from harness import grader, report
from problem_files import write

GCC = shutil.which("gcc", path="/usr/bin")
DOUBLE = ('#include <stdio.h>\n'
          'int main(void) { int n; scanf("%d", &n); printf("%d\\n", 2 * abs(n)); }\n')


@pytest.fixture
def room(tmp_path):
    return write(tmp_path, {"p/problem.yaml": "title: Double\n", "p/samples/1.in": "4\n",
                            "p/samples/1.out": "8\n", "class/ann.c": DOUBLE})


def with_gcc(room, script, version="gcc (GCC) 12.2.0"):
    """The options that run the grader with a gcc in room/prefix, which does `script` first."""
    write(room, {"prefix/bin/gcc": f'#!/bin/bash\n[ "$1" = --version ] && exec echo "{version}"\n'
                                   f'{script}\nexec {GCC} "$@"\n'})
    (room / "prefix/bin/gcc").chmod(0o755)
    return {"cwd": room, "env": {"PATH": f"{room}/prefix/bin:{os.environ['PATH']}",
                                 "GRADER_CACHE_DIR": str(room / "cache")}}


def needing(room, name):
    write(room, {f"prefix/{name}": "x\n"})
    return with_gcc(room, f"read -r < {room}/prefix/{name} || exit 1")


@pytest.mark.parametrize("name", ["ssl/openssl.cnf", "x86_64-conda-linux-gnu/sysroot/usr/a.h"])
def test_a_tool_reads_its_own_prefix(room, name):
    grader("check", "class/ann.c", "--problem", "p", status=0, **needing(room, name))


def test_a_tool_that_cannot_work_in_the_sandbox_blames_nobody(room):
    options = needing(room, "private/notes")
    said = grader("check", "class/ann.c", "--problem", "p", status=3, **options).stderr
    assert "a correct one does not compile" in said and "private/notes" in said
    grader("grade", "class", "--problem", "p", "--out", "out", status=3, **options)
    write(room, {"few.yaml": "languages: {kotlin: {probe: ''}, go: {probe: ''}}\n"})
    languages = report("doctor", "--config", "few.yaml", **options)["languages"]
    assert "private/notes" in next(each["fault"] for each in languages if each["name"] == "c")


def test_a_proof_is_not_taken_from_the_cache(room):
    options = needing(room, "include/a.h")
    write(room, {"bad.c": "int main( {\n"})
    grader("check", "bad.c", "--problem", "p", status=1, **options)
    (room / "prefix/include/a.h").unlink()
    grader("check", "bad.c", "--problem", "p", status=3, **options)


def test_a_runtime_that_always_crashes_blames_nobody(room):
    write(room, {"a.py": "print(8)\n",
                 "broken.yaml": "languages: {python: {run: [python3, -m, absent, '{source}']}}\n"})
    said = grader("check", "a.py", "--problem", "p", "--config", "broken.yaml", cwd=room, status=3)
    assert "a correct one does not run" in said.stderr and "absent" in said.stderr


def test_a_newer_gcc_accepts_an_implicit_declaration(room):
    strict = ('[[ " $* " = *" -fpermissive "* ]] || '
              'set -- "$@" -Werror=implicit-function-declaration')
    grader("check", "class/ann.c", "--problem", "p", status=0,
           **with_gcc(room, strict, "gcc (GCC) 15.1.0"))


def test_a_coding_line_means_what_python_takes_it_to(room):
    write(room, {"tests/1.in": "1\n", "tests/1.out": "Größe 1\n"})
    (room / "a.py").write_bytes('# coding: cp1252\nprint("Größe", input())\n'.encode("cp1252"))
    grader("check", "a.py", "--tests", "tests", cwd=room, status=0)
