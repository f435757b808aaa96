"""The search for a small edit that mends a program."""

import json
import signal
import subprocess

import pytest

from harness import GRADER, environment, grader, report
from problem_files import write

PAIR = "input:\n  - a b: 1..10^9\n"
QUICK = "fix: {edits: 400, survival_cases: 80}\nsearch: {cases_after_failure: 60}\n"
READ_C = '#include <stdio.h>\nint main() {\n  long a, b;\n  scanf("%ld %ld", &a, &b);\n'
READ_PY = "a, b = map(int, input().split())\n"


def answering(expression):
    return READ_C + '  printf("%%ld\\n", (long)(%s));\n}\n' % expression


@pytest.fixture
def seek(tmp_path):
    def run(name, program, answer, *options, command="check", config=QUICK):
        write(tmp_path, {name: program, "right.c": answering(answer), "input.yaml": PAIR,
                         "config.yaml": config})
        counted = ["--cases", 120] if command != "shrink" else []
        return report(command, name, *options, "--reference", "right.c", "--input-format",
                      "input.yaml", *counted, cwd=tmp_path, status=1, fix=True)
    return run


def added(found):
    return [line.strip() for change in found["fixes"][0]["changes"] for line in change["added"]]


@pytest.mark.parametrize("name, program, line, mended", [
    ("a.py", READ_PY + "print(1 if a < b else 0)\n", 2, "print(1 if a <= b else 0)"),
    ("a.c", answering("a < b"), 5, 'printf("%ld\\n", (long)(a <= b));'),
    ("a.cpp", "#include <cstdio>\nint main() {\n  long a, b;\n  std::scanf(\"%ld %ld\", &a, &b);\n"
              "  auto f = [&] { return a < b; };\n  std::printf(\"%d\", f());\n}\n",
     5, "auto f = [&] { return a <= b; };"),
    ("Main.java", "public class Main {\n  public static void main(String[] s) {\n"
                  "    java.util.Scanner in = new java.util.Scanner(System.in);\n"
                  "    int a = in.nextInt(), b = in.nextInt();\n"
                  "    System.out.println(a < b ? 1 : 0);\n  }\n}\n",
     5, "System.out.println(a <= b ? 1 : 0);")])
def test_an_operator_is_mended_in_each_language(seek, name, program, line, mended):
    found = seek(name, program, "a <= b")
    assert (found["fixes"][0]["lines"], added(found)) == ([line], [mended])
    assert found["fixes"][0]["searched"] and found["fixes"][0]["cases_passed"] > 60


def test_the_patch_mends_the_file_which_is_left_as_it_was(seek, tmp_path):
    saved = (READ_PY + "print(a - b)  # 합\n").replace("\n", "\r\n").encode()
    seek("a.py", saved, "a + b", "--out", "out")
    assert (tmp_path / "a.py").read_bytes() == saved
    subprocess.run("patch a.py < out/fix.patch", shell=True, cwd=tmp_path, check=True)
    assert (tmp_path / "a.py").read_bytes() == saved.replace(b"a - b", b"a + b")


def test_two_faults_get_both_their_lines_for_any_jobs(seek):
    program = (READ_C + "  long r = 0;\n  if (a % 2 == 0) r = a - b;\n"
               '  else r = a * 2;\n  printf("%ld\\n", r);\n}\n')
    fixes = [seek("a.c", program, "a % 2 ? a * 3 : a + b", "--jobs", jobs,
                  config=QUICK.replace("400", "2000"))["fixes"] for jobs in (1, 2)]
    assert fixes[0][0]["lines"] == [6, 7] and fixes[0] == fixes[1]


def test_two_faults_are_mended_though_both_spoil_the_smallest_input(seek):
    program = READ_PY + "assert b > 1\nprint(a - b if a % 2 else a + b)\n"
    found = seek("a.py", program, "a + b", config=QUICK.replace("400", "1000"))
    assert [each["input"] for each in found["counterexamples"]] == ["1 1\n", "1 2\n"]
    assert found["fixes"][0]["lines"] == [2, 3]


def test_a_type_is_widened_by_a_build_of_its_own(seek):
    program = ("#include <stdio.h>\nint product(long a, long b) { return a * b; }\n"
               + READ_C.split("\n", 1)[1] + '  printf("%ld\\n", (long)product(a, b));\n}\n')
    assert added(seek("a.c", program, "a * b"))[0].startswith("long long product(")


def test_an_edit_that_only_the_new_search_refutes_is_not_shown(seek):
    # No edit adds the rare case, and nothing but a guided search meets it.
    found = seek("a.c", answering("a - b"), "a + b + (a == 731337 ? a / 7 * b : 0)",
                 config="fix: {edits: 100, survival_cases: 600}\n"
                        "search: {cases_after_failure: 0}\n")
    assert found["fixes"] == [] and found["edits_tried"] > 0


def test_a_line_that_only_failures_run_is_a_clue(seek):
    program = READ_PY + "r = a + b\nif a % 3 == 0:\n    r = 0\nprint(r)\n"
    found = seek("a.py", program, "a % 3 ? a + b : a / 3 * 17 + b % 1013",
                 config=QUICK.replace("400", "40"))
    assert found["fixes"] == []
    assert (found["suspect_line"]["line"], found["suspect_line"]["reason"]) == (
        4, "only-failures-run")


def test_shrink_and_stress_seek_fixes_too(seek, tmp_path):
    write(tmp_path, {"big.in": "900 800\n"})
    timed = "fix: {survival_seconds: 0.2}\n"
    assert seek("a.c", answering("a - b"), "a + b", "big.in", command="shrink",
                config=timed)["fixes"]
    assert seek("a.c", answering("a - b"), "a + b", command="stress")["fixes"]


def test_no_fix_turns_it_off(seek, tmp_path):
    found = seek("a.c", answering("a - b"), "a + b", "--no-fix")
    assert (found["fixes"], found["edits_tried"]) == ([], 0)
    said = grader("check", "a.c", "--fix-budget", 1, "--problem", 13460, cwd=tmp_path,
                  status=2).stderr
    assert "--no-fix" in said and "--fix-budget" in said


@pytest.mark.parametrize("program, cases, fixed", [
    ("n = int(input())\nprint(n + 2)\n", (1, 5, 9), True),
    ("n = int(input())\nprint(n + 2)\n", (1, 5), False),
    ("n = int(input())\nprint(n * 2)\nif n > 6 and len(str(n)): print('more')\n", (1, 5, 9), None)])
def test_stored_cases_alone_bear_out_only_plain_edits(tmp_path, program, cases, fixed):
    files = {f"t/{n}.{end}": f"{value}\n" for n in cases
             for end, value in [("in", n), ("out", 2 * n)]}
    write(tmp_path, {**files, "a.py": program, "config.yaml": QUICK})
    found = report("check", "a.py", "--tests", "t", "--cases", 9, cwd=tmp_path, status=1, fix=True)
    assert not any(fix["searched"] for fix in found["fixes"])
    if fixed is None:
        assert not any("False" in fix["patch"] for fix in found["fixes"])
    else:
        assert bool(found["fixes"]) == fixed


def test_an_edited_program_stays_in_the_sandbox(seek, tmp_path):
    outside = tmp_path / "outside"
    program = READ_PY + f"if a < 0:\n    open('{outside}', 'w')\nprint(a ^ b)\n"
    assert seek("a.py", program, "a * 7 % 11 + b")["edits_tried"] > 50
    assert not outside.exists()


def test_a_checker_that_fails_on_an_edits_output_spoils_nothing(seek, tmp_path):
    write(tmp_path, {"checker.py": "import sys\nassert (n := int(input())) != 0\n"
                                   "sys.exit(42 if n == int(open(sys.argv[2]).read()) else 43)\n"})
    found = seek("a.c", answering("a + b + 1"), "a * b + 12", "--checker", "checker.py",
                 config=QUICK.replace("400", "150"))
    assert found["verdict"] == "WA" and found["edits_tried"] > 50


def test_an_interrupt_keeps_the_report(tmp_path):
    write(tmp_path, {"a.c": answering("a - b"), "right.c": answering("a + b"), "input.yaml": PAIR,
                     "config.yaml": "fix: {survival_seconds: 600, budget: 6000}\n"})
    command = [GRADER, "check", "a.c", "--reference", "right.c", "--input-format", "input.yaml",
               "--out", "out"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True) as process:
        # The failure is on screen while the search goes on.
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert "WA" in first and process.returncode == 130
    assert json.loads((tmp_path / "out/report.json").read_text())["counterexamples"]


def test_a_fix_is_also_given_as_a_place_that_editors_follow(seek, tmp_path):
    write(tmp_path, {"a.c": answering("a - b"), "right.c": answering("a + b"), "input.yaml": PAIR,
                     "config.yaml": QUICK})
    screen = grader("check", "a.c", "--reference", "right.c", "--input-format", "input.yaml",
                    "--cases", 120, cwd=tmp_path, status=1, fix=True).stdout
    assert "\na.c:5: " in screen


def test_a_missing_special_case_is_built_from_the_failing_values(seek):
    found = seek("a.py", READ_PY + "r = a + b\nprint(r)\n", "a == b ? -1 : a + b",
                 config=QUICK.replace("400", "4000"))
    assert "-1" in " ".join(added(found)) and "==" in " ".join(added(found))


def test_a_second_answer_is_not_called_debug_output(seek):
    program = READ_PY + "if a < b:\n    print(1)\nprint(-1)\n"
    found = seek("a.py", program, "a < b ? 1 : -1", "--no-fix")
    assert [cause["id"] for cause in found["counterexamples"][0]["causes"]] == ["two-answers"]


def test_only_the_type_that_overflows_is_widened(seek):
    program = ('#include <iostream>\nint main() {\n  int a, b;\n  std::cin >> a >> b;\n'
               '  int sum = 0;\n  for (int i = 0; i < 3; i++)\n    sum += a + b;\n'
               '  std::cout << sum;\n}\n')
    assert added(seek("a.cpp", program, "3 * (a + b)")) == ["long long sum = 0;"]


def test_a_fix_never_adds_a_sanitizer_fault(seek):
    # Reading the zero that lies beyond the array would give the right answer.
    program = ('#include <stdio.h>\n#include <stdlib.h>\nint main() {\n  long a, b, n = 0;\n'
               '  scanf("%ld %ld", &a, &b);\n  char *free = calloc(5, 1);\n'
               '  for (int i = 0; i < 5; i++) n += free[i] == 0;\n  printf("%ld", a + n);\n}\n')
    patches = [fix["patch"] for fix in seek("a.c", program, "a + 6")["fixes"]]
    assert patches and not any("i <= 5" in patch or "i < 6" in patch for patch in patches)


def test_a_time_out_that_the_program_already_had_does_not_veto_a_fix(seek):
    program = READ_PY + "while a == b == 10**9:\n    pass\nprint(a - b)\n"
    found = seek("a.py", program, "a + b", "--time-limit", 0.2)
    assert added(found) == ["print(a + b)"] and found["fixes"][0]["still_slow"]


def test_a_fix_holds_without_a_rule_that_the_samples_barely_show(tmp_path):
    # In every sample a > b, so that mending the first branch alone would seem enough.
    files = {"a.py": READ_PY + "if a >= b:\n    print(-a)\nelse:\n    print(-b)\n",
             "right.c": answering("a > b ? a : b"), "config.yaml": QUICK}
    for number, (a, b) in enumerate([(7, 2), (40, 13), (9, 5), (95, 60)], 1):
        files |= {f"{number}.in": f"{a} {b}\n", f"{number}.out": f"{a}\n"}
    write(tmp_path, files)
    found = report("check", "a.py", "--reference", "right.c", "--cases", 120, cwd=tmp_path,
                   status=1, fix=True)
    assert added(found) == ["print(a)", "print(b)"]


def test_an_edit_that_the_compiler_finds_fault_with_is_no_fix(seek):
    program = (READ_C + "  int sum = a + b;\n  long product = a * b;\n"
               '  printf("%ld\\n", product);\n}\n')
    found = seek("a.c", program, "a + b", config=QUICK.replace("400", "2000"))
    assert found["fixes"] and not any(", sum)" in fix["patch"] for fix in found["fixes"])


def test_an_edit_that_leans_on_an_unset_variable_is_no_fix(seek):
    program = (READ_C + "  long r;\n  r = 7;\n  for (int i = 0; i < 2; ++i) r += i ? a : b;\n"
               '  printf("%ld\\n", r);\n}\n')
    fixes = seek("a.c", program, "a + b")["fixes"]
    assert fixes and not any({"deletion", "move"} & {*fix["kinds"]} for fix in fixes)
