"""What the machine does to a run is never the learner's verdict."""

import glob
import json
import os
import signal
import subprocess

import pytest
from classroom import scores
from harness import GRADER, built_with_asan, environment
from hosts import DOUBLE, GRADE, RIGHT, eventually, lacking, run, set_class
from problem_files import write

DEEP = """#include <stdio.h>
int depth(int n) {
  volatile char pad[1000] = {0};
  return n ? depth(n - 1) + pad[0] : 0;
}
int main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n + depth(50000)); }
"""
WRITER = "with open('notes', 'w') as file: file.write('x' * (8 << 20))\n"
# Each limit, and a right program that needs more.
NEEDS = [("-v 2000000", "java.java", RIGHT["java.java"]),
         ("-d 200000", "big.py", "x = bytes(300 << 20)\n" + DOUBLE),
         ("-s 8192", "deep.c", DEEP),
         ("-t 1", "slow.py", "import time\nwhile time.process_time() < 1.3: pass\n" + DOUBLE),
         ("-f 4096", "writer.py", WRITER + DOUBLE),
         ("-n 100", "files.py", "x = [open(__file__) for _ in range(150)]\n" + DOUBLE)]
each_need = pytest.mark.parametrize("limit, name, text", NEEDS, ids=[need[0] for need in NEEDS])


def under(limit):
    if {"-v", "-d"} & set(limit.split()) and built_with_asan():
        pytest.skip("a grader that is built with ASan cannot start under a limit on memory")
    return lacking("privileges") + ["bash", "-c", f'ulimit {limit} && exec "$@"', "bash"]


def only_score(folder):
    [score] = scores(folder / "out").values()
    return score


@each_need
def test_a_soft_limit_is_raised(tmp_path, limit, name, text):
    run(set_class(tmp_path, {name: text}), under(f"-S {limit}") + GRADE)
    assert only_score(tmp_path) == 100


@each_need
def test_a_hard_limit_is_a_judge_error_and_is_not_recorded(tmp_path, limit, name, text):
    set_class(tmp_path, {name: text})
    assert f"ulimit {limit} (" in run(tmp_path, under(limit) + GRADE, status=3)
    assert only_score(tmp_path) is None
    run(tmp_path, GRADE)
    assert only_score(tmp_path) == 100


def test_a_hard_limit_is_not_a_compile_error(tmp_path):
    set_class(tmp_path, {"ann.c": "char table[2 << 20] = {1};\n" + RIGHT["c.c"]})
    cache = {"GRADER_CACHE_DIR": str(tmp_path / "cache")}
    assert "ulimit -f 1024 (" in run(tmp_path, under("-f 1024") + GRADE, status=3, **cache)
    run(tmp_path, GRADE, **cache)
    assert only_score(tmp_path) == 100


def test_a_hard_limit_leaves_verdicts_that_it_cannot_have_caused(tmp_path):
    set_class(tmp_path, {"right.py": DOUBLE, "wrong.py": "print(1)", "raises.py": "1 / 0"})
    run(tmp_path, under("-s 8192") + GRADE)
    assert scores(tmp_path / "out") == {"right": 100, "wrong": 0, "raises": 0}


def test_a_validators_exit_status_is_not_taken_for_a_failure(tmp_path):
    write(set_class(tmp_path, {"ann.py": DOUBLE}), {"p/validator.py": "exit(42)"})
    run(tmp_path, under("-v 2000000") + GRADE)
    assert only_score(tmp_path) == 100


def test_doctor_notices_limits(tmp_path):
    doctor = under("-s 8192 && ulimit -S -v 8000000") + [GRADER, "doctor"]
    assert json.loads(run(tmp_path, doctor + ["--format", "json"]))["inherited_limits"] == {
        "removed": ["ulimit -v 8000000 (address space)"],
        "too_low": ["ulimit -s 8192 (stack size)"]}
    assert "TOO LOW ulimit -s 8192" in run(tmp_path, doctor)


@pytest.mark.parametrize("text", [
    WRITER + DOUBLE,
    f"try:\n    {WRITER}    {DOUBLE}except OSError:\n    print(0)",
    f"import os\ntry:\n    {WRITER}finally:\n    os.remove('notes')\n{DOUBLE}",
], ids=["fails", "ignores it", "tidies up"])
def test_a_full_scratch_disk_is_a_judge_error_and_is_not_recorded(tmp_path, text):
    small = tmp_path / "small"
    small.mkdir()
    on_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c",
                     'mount -t tmpfs -o size=2m none "$0" && TMPDIR=$0 exec "$@"', small]
    if subprocess.run(on_small_disk + ["true"]).returncode != 0:
        pytest.skip("no private mounts")
    set_class(tmp_path, {"ann.py": text})
    assert f"the disk of {small} was full" in run(tmp_path, on_small_disk + GRADE, status=3)
    assert only_score(tmp_path) is None
    run(tmp_path, GRADE)
    assert only_score(tmp_path) == 100


def test_a_program_cannot_just_claim_a_machine_fault(tmp_path):
    set_class(tmp_path, {"disk.py": "exit('No space left on device')",
                         "kill.py": "import os\nos.kill(os.getpid(), 9)"})
    for out, host in ("a", ""), ("b", "notification"):
        run(tmp_path, lacking(host) + [out if word == "out" else word for word in GRADE])
        assert scores(tmp_path / out) == {"disk": 0, "kill": 0}


WAITERS = {
    "ann.py": "import os, time\nopen(f'pid-{os.getpid()}', 'w')\n"
              "while not os.path.exists('GO'): time.sleep(0.01)\n" + DOUBLE,
    "ann.java": """import java.io.File;
        public class Main { public static void main(String[] words) throws Exception {
          new File("pid-" + ProcessHandle.current().pid()).createNewFile();
          while (!new File("GO").exists()) Thread.sleep(10);
          System.out.println(42); } }"""}


@pytest.mark.parametrize("name, options, sent", [
    ("ann.py", [], signal.SIGKILL), ("ann.py", ["--fresh"], signal.SIGKILL),
    ("ann.py", [], signal.SIGTERM), ("ann.java", [], signal.SIGKILL)])
def test_a_kill_from_outside_is_a_judge_error_and_is_not_recorded(tmp_path, name, options, sent):
    set_class(tmp_path, {name: WAITERS[name].replace("GO", str(tmp_path / "go"))})
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    command = GRADE + ["--time-limit", "60"] + options
    with subprocess.Popen(command, cwd=tmp_path, env=environment(TMPDIR=str(scratch)), text=True,
                          stdout=subprocess.PIPE) as process:
        try:
            # Unlike Path.glob, this allows for a folder that vanishes meanwhile.
            marks = eventually(lambda: glob.glob(f"{scratch}/*/pid-*"))
            os.kill(int(marks[0].rpartition("-")[2]), sent)
        finally:
            (tmp_path / "go").touch()
        said = " ".join(process.communicate()[0].split())
    assert process.returncode == 3 and f"killed from outside by {sent.name}" in said
    assert only_score(tmp_path) is None
    run(tmp_path, command)
    assert only_score(tmp_path) == 100


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_node_loses_no_output_at_exit(tmp_path, options):
    set_class(tmp_path, {"ann.js": "console.log('1\\n'.repeat(1e6) + 2); process.exit()"})
    write(tmp_path, {"p/reference.py": "print('1\\n' * 10**6 + '2')",
                     "p/tests/1.out": "1\n" * 10**6 + "2\n"})
    run(tmp_path, GRADE + options)
    assert only_score(tmp_path) == 100
