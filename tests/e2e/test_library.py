"""Guarding a library of algorithms, and the problems of Library Checker."""

import hashlib
import json
import shutil
import subprocess

import pytest

from harness import ROOT, grader, report
from problem_files import write

SUMS = "max-subarray/test/max_subarray.test.cpp"
GCD = "local/test/gcd.test.cpp"
URL = "https://judge.example/problem/"
HEADER = "structure/fenwick.hpp"


@pytest.fixture
def library(tmp_path):
    shutil.copytree(ROOT / "examples/max-subarray", tmp_path / "problems/arrays/max-subarray")
    return shutil.copytree(ROOT / "examples/library", tmp_path / "lib")


def regress(library, *options, status=0):
    done = report("regress", "lib", "--problems", "problems", *(options or ("--budget", 0)),
                  cwd=library.parent, status=status,
                  env={"GRADER_CACHE_DIR": str(library.parent / "cache")})
    return {check["id"]: check for check in done["checks"]}


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def unchanged(checks):
    return {name for name, check in checks.items() if check["message"].startswith("unchanged")}


def test_only_what_changed_runs_again_and_comes_first(library):
    first = regress(library)
    assert not unchanged(first)
    assert first["inversions/test/inversions.test.cpp"]["status"] == "skipped"
    (library / HEADER).touch()
    assert unchanged(regress(library)) == {SUMS, GCD}
    edit(library / HEADER, "Sums", "The sums")
    again = regress(library)
    assert unchanged(again) == {GCD} and list(again).index(SUMS) < list(again).index(GCD)
    edit(library.parent / "problems/arrays/max-subarray/problem.yaml", "time: 1", "time: 2")
    assert unchanged(regress(library)) == {GCD}
    searched = regress(library, "--cases", 20)[SUMS]["report"]
    assert searched["cases_run"] == 20 and searched["suite"]["total"] == 0


def test_a_fix_in_a_header_is_annotated_there_and_applies(library):
    edit(library / HEADER, "i > 0", "i > 1")
    here = library.parent
    done = grader("regress", "../lib", "--problems", ".", "--cases", 60, "--out", "../out",
                  cwd=here / "problems", status=1,
                  env={"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(here)})
    assert f"::error file=lib/{HEADER},line=17," in done.stdout
    failed = regress(library, "--cases", 60, status=1)[SUMS]
    assert (failed["file"], failed["line"]) == (f"lib/{HEADER}", 17)
    assert len(failed["report"]["counterexamples"][0]["input"].split()) == 2
    subprocess.run(["patch", "-p1"], cwd=here, input=failed["report"]["fixes"][0]["patch"],
                   text=True, check=True)
    regress(library)


def test_a_failure_that_only_a_search_found_keeps_failing(library):
    edit(library / "test/max_subarray.test.cpp", "    numbers.add",
         "    if (value == 424242) return 3;\n    numbers.add")
    write(library.parent, {"config.yaml": "fix: {budget: 0}\n"})
    regress(library)
    regress(library, "--cases", 3000, "--seed", 1, status=1)
    assert regress(library, status=1)[SUMS]["status"] == "failed"


def test_a_fix_reaches_into_a_template(library):
    edit(library / HEADER, "class Fenwick", "template <class T = long long>\nclass Fenwick")
    edit(library / HEADER, "i > 0", "i > 1")
    failed = regress(library, "--cases", 60, status=1)[SUMS]
    assert failed["line"] == 18 and failed["report"]["fixes"]


def test_errors_name_the_library_s_own_lines(library):
    edit(library / HEADER, "return sum;", "return sun;")
    edit(library / "math/gcd.hpp", "? a :", "? 1 :")
    checks = regress(library, status=1)
    assert (checks[SUMS]["file"], checks[SUMS]["line"]) == (f"lib/{HEADER}", 18)
    assert (checks[GCD]["file"], checks[GCD]["line"]) == ("lib/test/gcd.test.cpp", 7)


def test_the_marks_of_both_tools(tmp_path):
    near = "from lib.half import half\nprint(half(int(input())) + 0.001)\n"
    write(tmp_path / "problems", {"half/problem.yaml": "title: Half\n", "half/samples/1.in": "3\n",
                                  "half/samples/1.out": "1.5\n"})
    library = write(tmp_path / "lib", {
        "lib/half.py": "def half(n):\n    return n / 2\n",
        "test/loose.py": f"# verification-helper: PROBLEM {URL}half\n"
                         f"# verification-helper: ERROR 1e-2\n{near}",
        "test/strict.py": f"# competitive-verifier: PROBLEM {URL}half\n{near}",
        "test/local.py": "# competitive-verifier: LOCALCASE ../../problems/half/samples\n"
                         "print(1.5)\n",
        "test/ignored.c": f'#define PROBLEM \\\n  "{URL}half"\n#define IGNORE\n',
        "test/garbled.py": f"# verification-helper: PROBLEM {URL}half\n"
                           "# verification-helper: ERROR small\n",
        "test/bare.test.cpp": "int main() {}\n"})
    checks = {check["id"].split("/")[-1]: check for check in regress(library, status=1).values()}
    assert {name: check["status"] for name, check in checks.items()} == {
        "loose.py": "passed", "strict.py": "failed", "local.py": "passed", "ignored.c": "skipped",
        "garbled.py": "failed", "bare.test.cpp": "skipped"}
    assert "'small'" in checks["garbled.py"]["message"]


def test_an_id_that_two_judges_use_is_not_guessed(tmp_path):
    write(tmp_path / "problems/north", {"7/problem.yaml": "title: Seven\n", "7/samples/1.in": "\n",
                                        "7/samples/1.out": "7\n"})
    library = write(tmp_path / "lib", {
        f"{site}.py": f"# competitive-verifier: PROBLEM https://{site}.example/p?id=7\nprint(7)\n"
        for site in ("north", "south")})
    checks = regress(library)
    assert [check["status"] for check in checks.values()] == ["passed", "skipped"]


def test_a_library_with_nothing_to_run_is_refused(library):
    (library / "test/gcd.test.cpp").unlink()
    assert "give --problems" in grader("regress", library, status=2).stderr
    assert "holds no problems" in grader("regress", library, "--problems", library, status=2).stderr


INFO = """title = 'Twice'
timelimit = 2.0
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "large.cpp"
number = 2
[[solutions]]
name = "capped.cpp"
expect = "WA"
[[solutions]]
name = "function.cpp"
function = true
[params]
N_MAX = 1_000
"""
TASK = """## @{keyword.constraints}

@{lang.en}
- $1 \\leq N \\leq @{param.N_MAX}$
@{lang.ja}
- $N \\leq 3$
@{lang.end}

## @{keyword.input}

~~~
$N$
~~~
"""
READ = '#include <cstdio>\nint main() { int n; scanf("%d", &n); '
CASES = {"example_00": 3, "large_00": 1000, "large_01": 999}


@pytest.fixture
def twice(tmp_path):
    hashes = {f"{name}.{kind}": hashlib.sha256(f"{n * times}\n".encode()).hexdigest()
              for name, n in CASES.items() for kind, times in (("in", 1), ("out", 2))}
    write(tmp_path, {"set/common/say.h":
                     '#include <cstdio>\n#define SAY(n) printf("%lld\\n", n)\n'})
    return write(tmp_path / "set/math/twice", {
        "info.toml": INFO, "task.md": TASK, "hash.json": json.dumps(hashes),
        "gen/example_00.in": "3\n",
        "gen/large.cpp": '#include "say.h"\n#include "../params.h"\n'
                         "int main(int, char** a) { SAY(N_MAX - (a[1][0] - '0')); }\n",
        "verifier.cpp": '#include "params.h"\n' + READ + "return n < 1 || n > N_MAX; }\n",
        "checker.cpp": '#include <cstdio>\nint at(char* f) { int n = -1; '
                       'fscanf(fopen(f, "r"), "%d", &n); return n; }\n'
                       "int main(int, char** a) { return at(a[2]) != at(a[3]); }\n",
        "sol/correct.cpp": READ + 'printf("%d\\n", 2 * n); }\n',
        "sol/capped.cpp": READ + 'printf("%d\\n", n < 500 ? 2 * n : 0); }\n',
        "sol/function.cpp": "long long solve(int n) { return n + n; }\n",
        "grader/grader.cpp": '#include "say.h"\nlong long solve(int);\n'
                             + READ + "SAY(solve(n)); }\n"})


def test_library_checker_s_solutions_get_their_verdicts(twice):
    checks = report("regress", twice.parents[1], "--cases", 10, status=0)["checks"]
    messages = {check["id"]: check["message"] for check in checks}
    assert messages["twice/sol/capped.cpp"] == "caught: WA on large_00"
    assert messages["twice/sol/function.cpp"] == "no failure in 10 cases"
    found = report("check", twice / "sol/capped.cpp", "--problem", twice, "--cases", 30, status=1)
    assert found["counterexamples"][0]["input"] == "500\n"
    assert "1,000" in json.dumps(found["rules"])


def test_data_that_differs_from_its_hash_blames_no_solution(twice):
    edit(twice / "info.toml", "1_000", "900")
    done = grader("check", twice / "sol/correct.cpp", "--problem", twice, "--cases", 3, status=3)
    assert "large_00.in is not as" in done.stderr


@pytest.mark.parametrize("old, new, place", [("2.0", "'soon'", "info.toml:2:"),
                                             ("[params]", "[params", "info.toml:15:"),
                                             ('"large.cpp"', '"../../x.cpp"', "within")])
def test_a_faulty_info_file_is_named_with_its_place(twice, old, new, place):
    edit(twice / "info.toml", old, new)
    assert place in grader("regress", twice, status=2).stderr


def test_a_changed_configuration_ends_a_remembered_pass(library):
    regress(library)
    write(library.parent, {"config.yaml": "languages: {cpp: {memory: {times: 1, plus: 1}}}\n"})
    assert not unchanged(regress(library))


def test_a_local_tests_case_is_never_given_to_another(tmp_path):
    mark = "# competitive-verifier: LOCALCASE"
    library = write(tmp_path / "lib", {
        "a.py": f"{mark} a\n# competitive-verifier: TLE 0.5\nprint(0)\n",
        "a/1.in": "1\n", "a/1.out": "2\n",
        "b.py": f"{mark} b\nprint(3)\n", "b/1.in": "5\n", "b/1.out": "3\n"})
    shutil.copytree(ROOT / "examples/mean", tmp_path / "problems/mean")
    regress(library, "--budget", 0, "--save", status=1)
    edit(library / "b.py", "print", "\nprint")
    checks = regress(library, status=1)
    assert [check["status"] for _, check in sorted(checks.items())] == ["failed", "passed"]
    done = grader("regress", "lib", "--problems", "problems", "--budget", 0, "--out", "out",
                  cwd=tmp_path, status=1)
    page, = (tmp_path / "out").rglob("report.json")
    assert "--time-limit 0.5" in page.read_text(), done.stdout
