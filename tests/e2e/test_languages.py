"""Programs as people write them: other languages and standards, files, and what is missing."""

import shutil
import subprocess

import pytest

from harness import grader, report
from problem_files import notes, write

DOUBLE = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }\n'
CPP20 = "consteval int two() { return 2; }\n" + DOUBLE.replace("2 * n", "two() * n")
PRINT = "print(2 * int(input()))\n"
PROBLEM = {"p/problem.yaml": "title: Double\n", "p/tests/1.in": "21\n", "p/tests/1.out": "42\n"}


@pytest.fixture
def check(tmp_path):
    def run(name, text, *options, status=0):
        write(tmp_path, {**PROBLEM, name: text})
        return report("check", name, "--problem", "p", "--cases", 3, "--jobs", 1, *options,
                      cwd=tmp_path, status=status)
    return run


@pytest.mark.parametrize("tool, name, text, crash", [
    ("go", "a.go", """package main
        import "fmt"
        func main() { var n int; fmt.Scan(&n); fmt.Println([]int{42}[n-21]) }""",
     "index out of range [1] with length 1 (a.go:3)"),
    ("kotlinc", "a.kt", """fun main() { val n = readLine()!!.toInt()
        println(intArrayOf(42)[n - 21]) }""", "out of bounds for length 1 (a.kt:2)"),
    ("mcs", "a.cs", """using System; class A { static void Main() {
        var all = new System.Numerics.BigInteger[] {42}; int n = int.Parse(Console.ReadLine());
        Console.WriteLine(all[n - 21]); } }""", "bounds of the array. (a.cs:3)")],
    ids=["go", "kotlin", "csharp"])
def test_a_language_runs_and_its_faults_are_placed(check, tmp_path, tool, name, text, crash):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    check(name, text)
    write(tmp_path, {"p/tests/2.in": "22\n", "p/tests/2.out": "44\n"})
    found = check(name, text, status=1)
    assert found["verdict"] == "RE" and crash in str(found["counterexamples"])
    broken = check(name, text + "\n)(", status=1)
    assert broken["verdict"] == "CE" and name in broken["message"]


def test_a_newer_standard_is_used_with_a_note(check, tmp_path):
    for _cached in range(2):
        assert "as c++17, so it was judged as c++20" in notes(check("a.cpp", CPP20))[
            "newer-standard"]
    assert "newer-standard" not in notes(check("a.cpp", CPP20, "--std", "c++20"))
    message = check("a.cpp", CPP20 + "int x = typo;", status=1)["message"]
    assert "typo" in message and "consteval" not in message
    write(tmp_path, {"strict.yaml": "languages: {cpp: {newer_standards: []}}"})
    assert check("a.cpp", CPP20, "--config", "strict.yaml", status=1)["verdict"] == "CE"


def test_std_decides_the_verdict_and_is_in_the_rerun_command(check, tmp_path):
    dated = DOUBLE.replace("2 * n", "__STDC_VERSION__ == 201112 ? 42 : 0")
    check("a.c", dated, "--std", "c11", "--std", "c++20")
    assert "--std c17" in str(check("a.c", dated, "--std", "c17", status=1))
    assert "such as c++20" in grader("check", "a.c", "--std", "20", cwd=tmp_path, status=2).stderr
    write(tmp_path, {"class/kim.c": dated})
    for standard, score in (("c11", 100), ("c17", 0)):
        graded = report("grade", "class", "--problem", "p", "--out", "out", "--std", standard,
                        cwd=tmp_path)
        assert graded["students"][0]["score"] == score


def test_a_part_may_need_a_newer_standard(tmp_path):
    write(tmp_path, {"a.py": PRINT, "ref.cpp": CPP20, "input.yaml": "input:\n  - n: 1..9\n"})
    found = report("check", "a.py", "--reference", "ref.cpp", "--input-format", "input.yaml",
                   "--cases", 3, cwd=tmp_path, status=0)
    assert "ref.cpp (c++20)" in notes(found)["part-newer-standard"]


def test_ready_executables_serve_as_every_part(tmp_path):
    write(tmp_path, {"ref.c": DOUBLE, "gen.c": 'int puts(const char*); int main() { puts("7"); }',
                     "right.py": PRINT, "wrong.py": "print(15)", "p/problem.yaml": "title: x",
                     "p/validator": "#!/bin/sh\nexit 42\n",
                     "p/checker.sh": '#!/bin/sh\nread a; read b <"$2"; exit $((42 + (a != b)))\n'})
    for source, made in (("ref.c", "p/reference.bin"), ("gen.c", "p/generator")):
        subprocess.run(["gcc", "-w", source, "-o", made], cwd=tmp_path, check=True)
    loose = ["--reference", "p/reference.bin", "--generator", "p/generator",
             "--validator", "p/validator", "--checker", "p/checker.sh"]
    for options in (loose, ["--problem", "p"]):
        for name, status in (("right.py", 0), ("wrong.py", 1)):
            grader("check", name, *options, "--cases", 2, cwd=tmp_path, status=status)
    write(tmp_path, {"p/reference.py": "print(15)"})
    grader("check", "wrong.py", "--problem", "p", "--cases", 2, cwd=tmp_path, status=0)


FILES = DOUBLE.replace("int n;", 'freopen("input.txt", "r", stdin);\n'
                       'freopen("output.txt", "w", stdout); int n;')


def test_an_answer_in_a_named_file_is_judged(check):
    assert {"needs-input-txt", "needs-output-txt"} <= set(notes(check("a.c", FILES)))
    wrong = check("a.c", FILES.replace("2 * n", "3 * n"), status=1)
    assert wrong["verdict"] == "WA" and "63" in str(wrong["counterexamples"])
    only_output = notes(check("a.py", "print(2 * int(input()), file=open('a.out', 'w'))"))
    assert "(a.out)" in only_output["needs-output-txt"] and "needs-input-txt" not in only_output


@pytest.mark.parametrize("text, status", [
    ("open('out.txt', 'w').write('debug')\n" + PRINT, 0),
    ("open('out.txt', 'w').write('debug')\nprint(1)", 1),
    ("import os, sys\nif os.path.exists('input.txt'): sys.stdout = open('output.txt', 'w')\n"
     "print(1)", 1)])
def test_a_file_that_is_not_needed_brings_no_note(check, text, status):
    assert not [id for id in notes(check("a.py", text, status=status)) if id.startswith("needs-")]


@pytest.mark.parametrize("options", [[], ["--fresh"], ["--language", "pypy"]])
def test_thread_pools_work(check, options):
    if "pypy" in options and not shutil.which("pypy3"):
        pytest.skip("pypy3 is not installed")
    check("a.py", """from concurrent.futures import ThreadPoolExecutor
from multiprocessing.pool import ThreadPool
with ThreadPool(2) as one, ThreadPoolExecutor(2) as other:
    print(sum(other.map(abs, one.map(int, [input()] * 2))))""", *options)


@pytest.mark.parametrize("name, text, note, words", [
    ("a.py", "import contest_library", "missing-library", "needs contest_library"),
    ("a.py", "import multiprocessing\nmultiprocessing.get_context('fork').Pool(1)",
     "refused-process", "another process"),
    ("a.c", '#include <stdlib.h>\nint main() { return system("true") != 0; }',
     "refused-process", "another process"),
    ("a.py", "import socket\nsocket.socket()", "refused-call", "network"),
    ("a.py", f"open({__file__!r})", "refused-file", "working folder")])
def test_what_stopped_a_run_is_named(check, name, text, note, words):
    assert words in notes(check(name, text, status=1))[note]


@pytest.mark.parametrize("name, text, cause", [
    ("a.c", "#include <conio.h>\n", "conio.h exists only on Windows"),
    ("a.cpp", "#include <atcoder/absent>\n", "atcoder/absent is part of the AtCoder Library"),
    ("a.c", DOUBLE.replace("scanf", "scanf_s"), "scanf_s exists only in Microsoft's"),
    ("a.cpp", DOUBLE.replace("scanf", "scanf_s"), "scanf_s exists only in Microsoft's"),
    ("a.cpp", "// int main() {}", "The program has no main function."),
    ("a.c", "int f(); int main() { return f(); }", "undefined reference to `f'")])
def test_a_compile_error_gives_its_cause_and_none_of_our_paths(check, name, text, cause):
    message = check(name, text, status=1)["message"]
    assert cause in message
    assert not [ours for ours in ("cache", "server", "grader-run", "wrap") if ours in message]


@pytest.mark.parametrize("command", [
    ["check", "class/a.py", "--cases", 2], ["stress", "class/a.py", "--cases", 2], ["solve"],
    ["gen", "--cases", 2, "--out", "out"], ["grade", "class", "--out", "out"]],
    ids=lambda command: command[0])
def test_a_missing_testlib_is_named_and_include_supplies_it(tmp_path, command):
    write(tmp_path, {"p/problem.yaml": "title: x", "p/input.yaml": "input:\n  - n: 1..3\n",
                     "p/reference.c": "#include <testlib.h>\n" + DOUBLE, "class/a.py": PRINT,
                     "lib/testlib.h": ""})

    def run(*options, status):
        return grader(*command, "--problem", "p", *options, stdin="2\n", cwd=tmp_path,
                      status=status)
    assert "testlib.h is missing. Put it beside" in run(status=3).stderr
    run("--include", "lib", status=0)
    write(tmp_path, {"p/testlib.h": ""})
    run(status=0)


def test_a_compiler_whose_launcher_is_broken_gives_no_compile_error(tmp_path):
    write(tmp_path, {**PROBLEM, "a.x": "x", "x.yaml": """languages: {x: {extensions: [.x],
        compile: [sh, -c, "exec /absent/compiler"], run: ["{source}"]}}"""})
    done = grader("check", "a.x", "--problem", "p", "--config", "x.yaml", cwd=tmp_path, status=3)
    assert "/absent/compiler" in done.stderr
