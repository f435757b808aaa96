"""Packages as juries keep them: their programs, their packagings, and whole contests."""

import os
import shutil
import zipfile

import pytest

from harness import grader, report
from package_files import MODERN, check, make_package, regress
from problem_files import CAPPED_SUM, READ, SUM, notes, smallest, write

package = pytest.fixture(make_package, name="package")
C_SUM = ('#include <stdio.h>\nint main() { int n, x, sum = 0; scanf("%d", &n);\n'
         'while (n--) scanf("%d", &x), sum += x; printf("%d\\n", sum); }\n')


def statuses(checks):
    return {name: check["status"] for name, check in checks.items()}


def test_a_wrong_or_broken_accepted_program_fails_alone(package):
    write(package, {"submissions/accepted/a.c": "int main( {\n",
                    "submissions/accepted/b.py": CAPPED_SUM})
    assert statuses(regress(package, 1)) == {
        "stored-cases": "passed", "suite-strength": "passed", "accepted/a.c": "failed",
        "accepted/b.py": "failed", "accepted/right.py": "passed",
        "wrong_answer/capped.py": "passed"}
    assert smallest(check(package, CAPPED_SUM, 1)) == "1\n7\n"


def test_with_no_sound_accepted_program_no_new_input_is_tried(package):
    write(package, {"submissions/accepted/right.py": CAPPED_SUM})
    found = check(package, SUM, 0, cases=60)
    assert found["cases_run"] == 6 and "no-reference" in notes(found)


def test_a_measured_limit_covers_every_accepted_program_on_every_case_and_is_kept(package):
    def slow_on(numbers, seconds):
        return (f"import time\n{READ}while a == {numbers} and time.process_time() < {seconds}:\n"
                "    pass\nprint(sum(a))\n")

    def limit():
        return check(package, SUM, 0, cases=1)["limits"]["cpu_seconds"]

    write(package, {
        "problem.yaml": "problem_format_version: 2025-09\n"
                        "limits: {time_resolution: 0.001, time_multipliers: "
                        "{ac_to_time_limit: 100}}\n",
        "submissions/accepted/slow.py": slow_on([1], 0.5),
        "submissions/accepted/slower.py": slow_on([3], 30),
        "submissions/submissions.yaml": "accepted/slower.py: {use_for_time_limit: false}\n"})
    first = limit()
    assert 50 <= first < 3000 and limit() == first
    write(package, {"submissions/accepted/slow.py": slow_on([4, 5], 0.9)})
    assert limit() >= 90
    write(package, {"submissions/accepted/slow.py": SUM})
    assert "Timing" not in grader("check", "sol.py", "--problem", "sum", "--time-limit", 2,
                                  "--cases", 1, cwd=package.parent, status=0).stderr


def test_domjudge_settings_and_verdict_folders(package):
    (package / "problem.yaml").unlink()
    write(package, {"domjudge-problem.ini": "name = \"Add; up\"\r\nTimeLimit='7' ; seconds\r\n",
                    "submissions/no_output/quiet.py": "pass\n",
                    "submissions/compiler_error/broken.py": "print(\n",
                    "submissions/compiler-error/sound.py": SUM,
                    "submissions/mixed/a.py": "# @EXPECTED_RESULTS@: CORRECT, RUN-ERROR\n1 / 0\n",
                    "submissions/mixed/b.py": "# @EXPECTED_RESULTS@: TIMELIMIT\n" + CAPPED_SUM})
    checks = regress(package, 1)
    assert [name for name in checks if checks[name]["status"] != "passed"] == [
        "compiler-error/sound.py", "mixed/b.py"]
    found = checks["accepted/right.py"]["report"]
    assert found["limits"]["cpu_seconds"] == 7
    assert found["problem_details"]["title"]["en"] == "Add; up"


def test_in_the_legacy_format_the_first_failure_gives_the_verdict(package):
    write(package, {"submissions/wrong_answer/capped.py": READ + "print(1 // (a[0] - 6))\n"})
    regress(package, 1, "--only", "capped")
    write(package, {"problem.yaml": "", ".timelimit": "3\n"})
    [warning] = regress(package, 0, "--only", "capped")["wrong_answer/capped.py"]["warnings"]
    assert "RE on secret/b/1" in warning


def test_the_jurys_extensions_and_standards(package):
    newest = "static_assert(__cplusplus > 202002L);\n" + C_SUM
    write(package, {"submissions/accepted/upper.C": newest,
                    "submissions/accepted/old.cc": "int concept;\n" + C_SUM})
    regress(package, 0, "--only", "upper", "--only", "old")


def test_python_2_is_named_and_repeated_keys_are_read(package):
    write(package, {"input_validators/old.py": "import sys\nprint 'ok'\nsys.exit(42)\n",
                    "submissions/accepted/a.py": "read = raw_input\nprint(1)\n",
                    "submissions/accepted/b.py": "#!/usr/bin/env python2\nprint(1)\n",
                    "submissions/accepted/both.py": "raw_input = input\nraw_input()\n"
                                                    "print(sum(map(int, raw_input().split())))\n",
                    "data/secret/test_group.yaml": "input_validator_args: ['1']\n"
                                                   "input_validator_args: ['50']\n"})
    checks = regress(package, 1)
    for name, status in ("accepted/a.py", "failed"), ("accepted/b.py", "skipped"):
        assert checks[name]["status"] == status and "Python 2" in checks[name]["message"]
    assert checks["accepted/both.py"]["status"] == "passed"
    validator, repeated = checks["stored-cases"]["warnings"]
    assert "old.py" in validator and "Python 2" in validator and "given twice" in repeated


def test_a_validator_has_its_own_files(package):
    write(package, {"input_validators/listed/most.txt": "9\n", "input_validators/listed/v.py": (
        "import os, sys\nmost = open('most.txt').read()\n"
        "assert most == open(os.path.join(os.path.dirname(__file__), 'most.txt')).read()\n"
        "sys.exit(42 if max(map(int, sys.stdin.read().split())) <= int(most) else 43)\n")})
    assert "secret/b/2" in regress(package, 1, "--only", "stored")["stored-cases"]["message"]


def test_build_and_run_scripts_work_within_the_sandbox(package, tmp_path):
    run = '#!/bin/sh\\n[ "$(cat)" = "$(cat $2)" ] && exit 42\\nexit 43\\n'
    write(package, {"output_validator/build": f"#!/bin/sh\necho x > {tmp_path}/escaped\nset -e\n"
                                              f"printf '{run}' > run\nchmod +x run\n"})
    check(package, SUM, 0, cases=6)
    check(package, READ + "print(sum(a), '')\n", 1, cases=1)
    assert not (tmp_path / "escaped").exists()
    write(package, {"output_validator/build": "#!/bin/sh\ntrue\n"})
    assert "no file named run" in check(package, SUM, 3)


def test_checktestdata_is_used_if_it_is_installed(package, tmp_path):
    # A stand-in with the real one's command line, which takes a pattern for the whole grammar.
    write(tmp_path, {"bin/checktestdata": '#!/bin/sh\nexec grep -q -f "$1"\n'})
    (tmp_path / "bin/checktestdata").chmod(0o755)
    write(package, {"input_validators/format.ctd": "^[12]$\n"})
    [check] = report("regress", package, "--only", "stored", status=1,
                     env={"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"})["checks"]
    assert "secret/b/2" in check["message"]


@pytest.mark.parametrize("files", [
    {"include/python3/adding.py": "def total(a):\n    return sum(a)\n",
     "submissions/accepted/right.py": "import adding\n" + READ + "print(adding.total(a))\n"},
    {"include/default/main.py": "import right\n" + READ + "print(right.total(a))\n",
     "submissions/accepted/right.py": "total = sum\n"},
    {"include/c/main.c": '#include "add.h"\n' + C_SUM.replace("sum += x", "sum = add(sum, x)"),
     "include/c/add.h": "int add(int, int);\n",
     "submissions/accepted/right.c": '#include "add.h"\nint add(int a, int b) { return a + b; }\n'},
    {"include/java/Main.java": "public class Main { public static void main(String[] words) {\n"
                               "var in = new java.util.Scanner(System.in); int sum = 0;\n"
                               "for (in.next(); in.hasNext();) sum = Add.of(sum, in.nextInt());\n"
                               "System.out.println(sum); } }\n",
     "submissions/accepted/right.java": "public class Add {\n"
                                        "static int of(int a, int b) { return a + b; } }\n"},
], ids=["module", "main module", "c", "java"])
def test_included_files(package, files):
    regress(write(package, files), 0, "--only", "accepted/")


def test_data_that_was_never_generated_gets_a_warning(package):
    shutil.rmtree(package / "data/secret")
    write(package, {"generators/generators.yaml": ""})
    [warning] = regress(package, 0, "--only", "stored")["stored-cases"]["warnings"]
    assert "bt generate" in warning
    assert "no-secret-data" in notes(check(package, SUM, 0, cases=1))


def zipped(package, file, prefix=""):
    with zipfile.ZipFile(file, "w") as archive:
        for path in package.rglob("*"):
            archive.write(path, prefix + str(path.relative_to(package)))
    return file


def add_link(file, name, target):
    link = zipfile.ZipInfo(name)
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(link, target)


@pytest.mark.parametrize("prefix", ["", "sum/"])
def test_a_zipped_package(package, tmp_path, prefix):
    file = zipped(package, tmp_path / "adding.zip", prefix)
    for kind in "in", "ans":
        add_link(file, f"{prefix}data/secret/c.{kind}", f"a/2.{kind}")
    assert check(file, SUM, 0, cases=7)["suite"]["passed"] == 6
    assert regress(file, 0, "--only", "capped")["wrong_answer/capped.py"]["problem"] == "adding"


def test_nothing_in_a_zip_leads_out_of_it(package, tmp_path):
    assert "leads out" in check(zipped(package, tmp_path / "a.zip", "../"), SUM, 2)
    add_link(zipped(package, tmp_path / "b.zip"), "data/secret/c.in", str(package / "problem.yaml"))
    assert "leads out" in check(tmp_path / "b.zip", SUM, 2)
    write(tmp_path, {"c.zip": (tmp_path / "b.zip").read_bytes()[:300]})
    assert "damaged" in check(tmp_path / "c.zip", SUM, 2)


def test_a_polygon_package(tmp_path):
    package = write(tmp_path / "p", {
        "problem.xml": """<problem><judging><testset name="tests"><time-limit>2500</time-limit>
            <tests><test sample="true"/><test/><test/></tests></testset></judging>
            <assets><checker><source path="files/check.py"/></checker><solutions>
            <solution tag="main"><source path="solutions/a.py"/></solution>
            <solution tag="wrong-answer"><source path="solutions/b.py"/></solution>
            </solutions></assets></problem>""",
        "files/check.py": "import sys\n"
                          "sys.exit(int(open(sys.argv[2]).read() != open(sys.argv[3]).read()))\n",
        "solutions/a.py": SUM, "solutions/b.py": CAPPED_SUM,
        "tests/01": "1\r\n2\r\n", "tests/01.a": "2\r\n", "tests/02": "1\n9\n", "tests/02.a": "9\n"})
    checks = regress(package, 0)
    assert checks["solutions/b.py"]["message"] == "caught: WA on tests/02"
    found = checks["solutions/a.py"]["report"]
    assert (found["limits"]["cpu_seconds"], found["samples"]["passed"]) == (2.5, 1)
    assert "2 of the package's 3" in checks["stored-cases"]["warnings"][0]


@pytest.mark.parametrize("settings", [MODERN + "type: submit-answer\n", "name: [\n"])
def test_a_problem_that_cannot_be_opened_is_one_result_and_can_be_passed_by(package, settings):
    contest = package.parent
    write(shutil.copytree(package, contest / "bad"), {"problem.yaml": settings})
    checks = report("regress", contest, "--cases", 6, status=1)["checks"]
    assert [check["id"] for check in checks if check["status"] == "failed"] == ["bad/stored-cases"]
    assert checks[-1]["id"] == "sum/wrong_answer/capped.py"
    for choice in ("--only", "sum/wrong"), ("--problem", package):
        grader("regress", contest, *choice, "--cases", 6, status=0)
