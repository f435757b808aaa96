"""What a check does when its time runs out, and the short cuts that it takes to compile."""

import contextlib
import json
import signal
import subprocess
import time
from pathlib import Path

from harness import GRADER, descendants, environment, grader, report

ECHO = "print(int(input()))\n"
WIDE = "input:\n  - n: 1..10^9\n"
CATCH_ALL = "#include <bits/stdc++.h>\nusing namespace std;\n"
CPP_ECHO = "int main() { long long n; cin >> n; cout << n; }\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)


def check(folder, *options, **more):
    return report("check", next(folder.glob("sol.*")).name, "--reference",
                  next(folder.glob("ref.*")).name, "--input-format", "input.yaml", *options,
                  cwd=folder, **more)


def notes(found):
    return {note["id"]: note["text"]["en"] for note in found["notes"]}


def test_a_budget_cuts_a_slow_suite_short_but_never_the_users_own_tests(tmp_path):
    write(tmp_path, {"sol.py": "import time\ntime.sleep(0.4)\n" + ECHO, "ref.py": ECHO,
                     "input.yaml": WIDE})
    for case in range(1, 9):
        write(tmp_path, {f"{case}.in": f"{case}\n", f"{case}.out": f"{case}\n"})
    found = check(tmp_path, "--budget", "0.5", "--time-limit", "1", "--jobs", "1")
    assert found["verdict"] == "AC" and found["samples"]["passed"] == 8
    assert "of the suite's cases to go" in notes(found)["out-of-time"]


def test_a_budget_ends_the_making_of_an_input(tmp_path):
    write(tmp_path, {"sol.py": ECHO, "ref.py": ECHO, "input.yaml": "input:\n  - n: 10^7..10^8\n"
                     "  - require: sum(i % 2 for i in 1..n) > 0\n"})
    found = check(tmp_path, "--budget", "0.1", "--time-limit", "1")
    assert "out-of-time" in notes(found)
    assert found["verdict"] == ("AC" if found["cases_run"] else "UNCHECKED")


def test_the_search_ends_when_every_input_has_run(tmp_path):
    write(tmp_path, {"sol.py": ECHO, "ref.py": ECHO, "input.yaml": "input:\n  - n: 1..300\n"})
    found = check(tmp_path, "--budget", "100000")
    assert (found["verdict"], found["distinct_inputs"]) == ("AC", 300)


def test_a_failure_is_kept_when_there_is_no_time_to_explain_it(tmp_path):
    write(tmp_path, {"sol.py": "import time\ntime.sleep(3)\nprint(0)\n", "ref.py": ECHO,
                     "input.yaml": WIDE, "1.in": "77\n", "1.out": "77\n", "config.yaml":
                     "search: {budget: 0.1, minimise_seconds: 0.1}\nfix: {budget: 0.1}\n"})
    found = check(tmp_path, fix=True)
    assert found["verdict"] == "WA" and found["counterexamples"]
    assert "minimised and explained" in notes(found)["out-of-time"]


def test_the_first_fix_is_told_once(tmp_path):
    write(tmp_path, {"sol.py": "n = int(input())\nprint(n + 1)\n", "ref.py": ECHO,
                     "input.yaml": WIDE})
    command = ["check", "sol.py", "--reference", "ref.py", "--input-format", "input.yaml"]
    assert grader(*command, cwd=tmp_path, fix=True).stdout.count("the fix is here") == 1
    lines = grader(*command, "--format", "events", cwd=tmp_path, fix=True).stdout.splitlines()
    events = [json.loads(line) for line in lines]
    told = [event["fix"] for event in events if event["event"] == "fix"]
    assert told and told == events[-1]["result"]["fixes"]


def test_only_a_judged_program_must_compile_with_all_of_its_headers(tmp_path):
    clashing = CATCH_ALL + "int launch;\n" + CPP_ECHO.replace("cin", "launch = 1; cin")
    write(tmp_path, {"sol.cpp": clashing, "ref.cpp": clashing, "input.yaml": WIDE})
    grader("solve", "--reference", "ref.cpp", "--input-format", "input.yaml", stdin="1\n",
           cwd=tmp_path, status=0)
    assert check(tmp_path, "--cases", "3")["verdict"] == "CE"


def test_a_program_that_needs_a_rare_header_is_answered_and_mended(tmp_path):
    right = CATCH_ALL + "type_index kind = typeid(int);\n" + CPP_ECHO
    write(tmp_path, {"sol.cpp": right.replace("<< n", "<< n + 1"), "ref.cpp": right,
                     "input.yaml": WIDE})
    assert check(tmp_path, "--cases", "100", fix=True)["fixes"][0]["lines"] == [4]


def cached_files(cache):
    return [file for file in cache.rglob("*") if file.is_file()]


def test_precompiled_headers_count_against_the_limit_of_the_cache(tmp_path):
    cache = tmp_path / "cache"
    wrong = "#include <iostream>\nusing namespace std;\n" + CPP_ECHO.replace("<< n", "<< n + 1")
    write(tmp_path, {"sol.cpp": wrong, "ref.py": ECHO, "input.yaml": WIDE})
    check(tmp_path, "--cases", "100", fix=True, env={"GRADER_CACHE_DIR": str(cache)})
    assert any(file.suffix == ".gch" for file in cached_files(cache))
    write(tmp_path, {"config.yaml": "limits: {cache: 8}\n", "ref.py": ECHO + "# changed\n"})
    grader("solve", "--reference", "ref.py", stdin="1\n", cwd=tmp_path, status=0,
           env={"GRADER_CACHE_DIR": str(cache)})
    assert sum(file.stat().st_size for file in cached_files(cache)) <= 8 << 20


def is_precompiling(pid):
    for child in descendants(pid):
        with contextlib.suppress(OSError):
            if b"c++-header" in Path(f"/proc/{child}/cmdline").read_bytes():
                return True
    return False


def test_an_interrupted_precompilation_leaves_nothing(tmp_path):
    cache, scratch = tmp_path / "cache", tmp_path / "scratch"
    scratch.mkdir()
    write(tmp_path, {"sol.cpp": CATCH_ALL + "int main() {}\n", "ref.py": ECHO, "input.yaml": WIDE})
    with subprocess.Popen(
            [GRADER, "check", "sol.cpp", "--reference", "ref.py", "--input-format", "input.yaml"],
            cwd=tmp_path, env=environment(GRADER_CACHE_DIR=str(cache), TMPDIR=str(scratch)),
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while not is_precompiling(process.pid):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert not list(scratch.iterdir()) and not list(cache.glob("*/draft-*"))
    assert not any(file.suffix == ".gch" for file in cached_files(cache))
