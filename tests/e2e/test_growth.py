"""Finding a time-out at the limits, and saying why the program is slow."""

import pytest

from harness import built_with_asan, grader, report
from problem_files import write

pytestmark = pytest.mark.skipif(built_with_asan(), reason="Large inputs would take too long")

ARRAY = "input:\n  - n: 1..200000\n  - a: {array: n, of: 1..10^9}\n"
# Each counts the different values.
RIGHT = "input()\nprint(len(set(input().split())))\n"
QUADRATIC_C = """#include <stdio.h>
int a[200000], n, count;
int main() {
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) {
    int j = 0;
    while (a[j] != a[i]) j++;
    count += j == i;
  }
  printf("%d\\n", count);
}
"""
QUADRATIC_PYTHON = """n = int(input())
a = list(map(int, input().split()))
seen = []
for x in a:
    if x not in seen:
        seen.append(x)
print(len(seen))
"""
QUADRATIC_JAVA = """import java.io.*;
public class Main {
  public static void main(String[] args) throws IOException {
    StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    in.nextToken();
    java.util.List<Double> seen = new java.util.ArrayList<>();
    for (int i = (int) in.nval; i > 0; i--) {
      in.nextToken();
      if (!seen.contains(in.nval)) seen.add(in.nval);
    }
    System.out.println(seen.size());
  }
}
"""


@pytest.fixture
def check(tmp_path):
    def run(name, program, *options, right=RIGHT, rules=ARRAY, limit=1, status=1, by=report):
        write(tmp_path, {name: program, "right.py": right, "input.yaml": rules})
        return by("check", name, "--reference", "right.py", "--input-format", "input.yaml",
                  "--time-limit", limit, *options, cwd=tmp_path, status=status)
    return run


@pytest.mark.parametrize("name, program, hot, loop", [
    ("a.c", QUADRATIC_C, 8, range(6, 10)),
    ("a.cpp", QUADRATIC_C, 8, range(6, 10)),
    ("a.py", QUADRATIC_PYTHON, 5, range(4, 7)),
    ("Main.java", QUADRATIC_JAVA, 9, range(7, 10))], ids=["c", "cpp", "python", "java"])
def test_a_quadratic_program_gets_its_variable_exponent_and_lines(check, name, program, hot, loop):
    found = check(name, program, "--budget", 60)
    growth = found["growth"]
    assert (found["verdict"], growth["kind"], growth["variable"]) == ("TLE", "algorithm", "n")
    assert 1.5 <= growth["exponent"] <= 3
    assert hot in growth["lines"] and set(growth["lines"]) <= set(loop)


def test_the_screen_gives_the_law_the_estimate_and_the_lines(check):
    screen = " ".join(check("a.py", QUADRATIC_PYTHON, "--budget", 60, by=grader).stdout.split())
    for words in ("Time grows as n", "At n = 200,000 it would take", "of the time is on line"):
        assert words in screen


def test_an_endless_loop_is_not_called_a_slow_algorithm(check):
    program = "n = int(input())\nwhile n == 3:\n    n += 0\nprint(len(set(input().split())))\n"
    growth = check("a.py", program, limit=0.2)["growth"]
    assert (growth["kind"], growth["exponent"]) == ("endless-loop", None)
    assert growth["lines"] and set(growth["lines"]) <= {2, 3}


def test_a_time_out_that_needs_equal_values_is_found(check):
    program = ("input()\nplaces = {}\nfor i, x in enumerate(input().split()):\n"
               "    places[x] = places.get(x, []) + [i]\nprint(len(places))\n")
    found = check("a.py", program, "--budget", 60)
    assert found["verdict"] == "TLE" and 4 in found["growth"]["lines"]


def test_a_pass_that_takes_much_of_the_limit_and_grows_faster_is_warned_of(check):
    # It spins on its own CPU clock, so that it takes half the limit on any machine.
    program = ('#include <stdio.h>\n#include <time.h>\nint main() {\n  double n;\n'
               '  scanf("%lf", &n);\n  while (clock() < n * n / 5e6 * CLOCKS_PER_SEC) {}\n'
               '  puts("1");\n}\n')
    found = check("a.c", program, "--budget", 4, right="print(1)\n", limit=0.4, status=0,
                  rules="input:\n  - n: 1..1000\n  - a: {array: n, of: 1..9}\n")
    assert "slow-growth" in [note["id"] for note in found["notes"]]
    assert (found["growth"]["variable"], found["growth"]["exponent"]) == ("n", 2)


def test_a_program_as_fast_as_the_reference_is_not(check):
    found = check("a.py", RIGHT + "\n", "--budget", 2, status=0)
    assert found.get("growth") is None and found["notes"] == []
