"""Bugs that generated inputs miss, and that edits of earlier inputs find."""

import json

import pytest

from harness import grader, report
from problem_files import GENERATOR, READ, SUM, smallest, write

LIST = "input:\n  - n: 1..100\n  - a: {array: n, of: %s}\n"
C_READ = ("#include <stdio.h>\nint main() { int n; long long x, r = %d; scanf(\"%%d\", &n);\n"
          "while (n--) { scanf(\"%%lld\", &x); %s; }\nprintf(\"%%lld\\n\", r); }\n")
SQUARE = """#include <stdio.h>
int main() { int rows[9] = {0}, columns[9] = {0}, x, good = 1;
for (int i = 0; i < 81; i++) { scanf("%%d", &x); rows[i / 9] |= 1 << x; columns[i %% 9] |= 1 << x; }
for (int i = 0; i < 9; i++) good &= rows[i] == 1022 && columns[i] == 1022;
puts(good ? "%s" : "bad"); }
"""
SMALL_GENERATOR = """#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) { srand(atoi(words[1])); int n = rand() % 10 + 1;
printf("%d\\n", n); while (n--) printf("%d%c", rand() % 1000 + 1, n ? ' ' : '\\n'); }
"""
WIDE_VALIDATOR = """#include <stdio.h>
int main() { long long n, x; if (scanf("%lld", &n) != 1 || n < 1 || n > 200000) return 43;
while (n--) if (scanf("%lld", &x) != 1 || x < 1 || x > 1000000000) return 43;
return scanf("%lld", &x) == 1 ? 43 : 42; }
"""


@pytest.fixture
def search(tmp_path):
    def run(wrong, right, files, *options, status=1, cases=5000):
        write(tmp_path, {"sol.c": wrong, "ref.c": right, **files})
        return report("check", "sol.c", "--reference", "ref.c", "--cases", cases, *options,
                      cwd=tmp_path, status=status)
    return run


def numbers(found):
    return [int(word) for word in smallest(found).split()]


def test_a_latin_square_is_reached(search):
    found = search(SQUARE % "okay", SQUARE % "ok",
                   {"input.yaml": "input:\n  - t: {grid: 9 x 9, of: 1..9}\n"},
                   "--input-format", "input.yaml")
    assert sorted(numbers(found)[::9]) == list(range(1, 10))


def test_alternating_extremes_reach_an_infinity_that_is_too_small(search):
    found = search(C_READ % (0, "r = x - r; if (r == 12000000000) n = r = 0"),
                   C_READ % (0, "r = x - r"), {"input.yaml": LIST % "-10^9..10^9"},
                   "--input-format", "input.yaml")
    assert numbers(found)[0] >= 12


def test_a_constant_in_the_source_is_planted(search):
    found = search(C_READ % (0, "r = (r ? r * x : x) % 998244353"),
                   C_READ % (1, "r = r * x % 998244353"), {"input.yaml": LIST % "1..10^9"},
                   "--input-format", "input.yaml")
    assert 998244353 in numbers(found)


def test_a_small_generator_is_grown_to_an_overflow(search):
    found = search(C_READ % (0, "r = (int)(r + x)"), C_READ % (0, "r += x"),
                   {"gen.c": SMALL_GENERATOR, "valid.c": WIDE_VALIDATOR},
                   "--generator", "gen.c", "--validator", "valid.c")
    assert sum(numbers(found)[1:]) >= 2**31
    assert found["counterexamples"][0]["vouched_by"] == "validator"


def test_inputs_are_not_edited_when_nothing_can_judge_them(search):
    found = search(C_READ % (0, "r += x"), C_READ % (0, "r += x"), {"gen.c": SMALL_GENERATOR},
                   "--generator", "gen.c", status=0, cases=300)
    assert found["largest_number"] <= 1000


def test_the_size_starts_at_its_lower_bound(tmp_path):
    write(tmp_path, {"ref.py": SUM, "sol.py": READ + "print(0)\n", "gen.py": GENERATOR})
    command = ["check", "sol.py", "--reference", "ref.py", "--generator", "gen.py"]
    found = report(*command, "--generator-args", "{size:4..9}", cwd=tmp_path, status=1)
    assert numbers(found)[0] == 4
    for bounds in ("{size:9..4}", "{size:0..4}", "{size:..4}"):
        assert bounds in grader(*command, "--generator-args", bounds, cwd=tmp_path, status=2).stderr


def test_the_suite_splits_a_budget_into_many_short_words(search):
    count = ("#include <stdio.h>\nint main() { int n, length; scanf(\"%%d \", &n);\n"
             "scanf(\"%%*s%%n\", &length); printf(\"%%d\\n\", %s); }\n")
    words = "input:\n- n: 2..900\n- w: {repeat: n, lines: [s: {string: 1..900/n, alphabet: a-z}]}\n"
    found = search(count % "n == 150 && length == 6", count % "0",
                   {"input.yaml": words, "config.yaml": "search: {minimise_runs: 1}\n"},
                   "--input-format", "input.yaml", cases=40)
    assert found["suite"]["run"] - found["suite"]["passed"] == 1


def test_grade_does_not_steer(tmp_path):
    echo = '#include <stdio.h>\nint main() { int n; scanf("%%d", &n); printf("%%d\\n", %s); }\n'
    write(tmp_path, {"p/problem.yaml": "format: 1\n", "p/input.yaml": "input:\n  - n: 1..10^9\n",
                     "p/reference.c": echo % "n", "class/ann.c": echo % "n + (n == 731337)"})
    grader("check", "class/ann.c", "--problem", "p", "--cases", 250, cwd=tmp_path, status=1)
    grader("grade", "class", "--problem", "p", "--search-cases", 250, "--out", "marks",
           cwd=tmp_path, status=0)
    [ann] = json.loads((tmp_path / "marks/results.json").read_text())["students"]
    assert ann["cases_run"] > 250 and not ann["failed_beyond_suite"]


@pytest.mark.parametrize("guided, unreached", [("true", [3]), ("false", [])])
def test_the_configuration_can_turn_tracing_off(tmp_path, guided, unreached):
    write(tmp_path, {"sol.py": "n = int(input())\nif n < 0:\n    n = 0\nprint(n)\n",
                     "right.py": "print(input())\n", "input.yaml": "input:\n  - n: 1..10^9\n",
                     "config.yaml": f"search: {{guided: {guided}}}\n"})
    found = report("check", "sol.py", "--reference", "right.py", "--input-format", "input.yaml",
                   "--cases", 300, cwd=tmp_path, status=0)
    assert found["unreached_lines"] == unreached
