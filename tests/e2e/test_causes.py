"""Plain causes and warnings that need a real compiler, and how reports show them."""

import json
import re

import pytest

from harness import grader, report


@pytest.fixture
def larger(tmp_path):
    """A folder with a problem that asks for the larger of two numbers."""
    (tmp_path / "p/samples").mkdir(parents=True)
    (tmp_path / "p/problem.yaml").write_text("title: Larger\n")
    for name, (a, b) in enumerate([(1, 2), (5, 4), (3, 3)], 1):
        (tmp_path / f"p/samples/{name}.in").write_text(f"{a} {b}\n")
        (tmp_path / f"p/samples/{name}.out").write_text(f"{max(a, b)}\n")
    return tmp_path


def write_c(file, body):
    file.parent.mkdir(exist_ok=True)
    file.write_text('#include <stdio.h>\nint main(void) {\n  int a, b; scanf("%d %d", &a, &b);\n'
                    f"  {body}\n}}\n")


def check_c(folder, body, *options):
    write_c(folder / "a.c", body)
    return report("check", "a.c", "--problem", "p", "--cases", 3, *options, cwd=folder)


def warnings(found):
    return {n["id"]: n["text"]["en"] for n in found["notes"] if n["id"].startswith("warning-")}


UNSET = 'int m; if (a > b) m = a; if (b > a) m = b; printf("%d\\n", m);'


@pytest.mark.parametrize("body, causes, sanitizer", [
    ('volatile int m[1]; if (a != b) m[0] = 0; printf("%d\\n", (a > b ? a : b) + !!m[0] '
     '+ (a == b));', ["uninitialised"], ""),
    ('volatile int t[3] = {0}; if (a == b) t[a], a = b = 0; printf("%d\\n", a > b ? a : b);',
     ["undefined-behaviour"], "a.c:4"),
    ('printf("%d\\n", a == b ? a * 1000000000 / (b * 333333333 + 1) : a > b ? a : b);',
     ["overflow-32"], "a.c:4"),
    # The same happens on the cases that pass, so it is not what makes this one fail.
    ('volatile int h = 2147483647; h += a; printf("%d\\n", a == b ? 0 : a > b ? a : b);',
     [], "a.c:4"),
    ('printf("%d\\n", a == b ? 0 : a > b ? a : b);', [], ""),
], ids=["uninitialised", "out-of-bounds", "overflow", "harmless", "plain"])
def test_the_sanitizers_are_blamed_only_for_what_sets_a_failure_apart(
        larger, body, causes, sanitizer):
    found = check_c(larger, body)
    [failure] = found["counterexamples"]
    assert [cause["id"] for cause in failure["causes"]] == causes
    assert sanitizer in failure["sanitizer_report"]
    assert bool(sanitizer) == bool(failure["sanitizer_report"])
    assert found["failed_samples"] == ["samples/3"]


def test_warnings_of_likely_bugs_are_notes_also_from_the_cache(larger):
    body = ('int unused, t[2] = {1, 2}; long long big = 100000 * 100000;\n'
            'if (a = b) printf("%d", big);\nif (a > 1 && b > 1 || a) printf("%d", t[2]);')
    for _ in range(2):
        found = warnings(check_c(larger, body))
        assert {id: text.split(":")[0][-6:] for id, text in found.items()} == {
            "warning-overflow": "line 4", "warning-format": "line 5",
            "warning-assignment-in-condition": "line 5", "warning-out-of-bounds": "line 6"}


def test_added_warnings_never_fail_a_compilation_or_join_its_errors(larger):
    (larger / "config.yaml").write_text(
        'languages: {c: {compile: [gcc, "{sources}", -o, Main, -O2, -Werror]}}')
    found = check_c(larger, UNSET, "--config", "config.yaml")
    assert found["verdict"] != "CE" and list(warnings(found)) == ["warning-uninitialised"]
    message = check_c(larger, "if (a = b) return c;", "--config", "config.yaml")["message"]
    assert "undeclared" in message and "parentheses" not in message


def test_a_student_with_full_marks_is_shown_the_warning(larger):
    write_c(larger / "class/ann.c",
            'int m; if (a > b) m = a; if (b > a) m = b; printf("%d\\n", a == 7 ? m : '
            'a > b ? a : b);')
    grader("grade", "class", "--problem", "p", "--out", "out", cwd=larger, status=0)
    [page] = (larger / "out").rglob("ann*.html")
    assert "warns of line 4" in page.read_text() and "No failure found" in page.read_text()


@pytest.mark.parametrize("separator, line", [(" ", 1), ("\n", 151)])
def test_the_first_difference_of_long_outputs_is_marked(larger, separator, line):
    (larger / "p/samples/1.out").write_text(separator.join(map(str, range(1000, 1300))))
    (larger / "a.py").write_text(
        f"print(*[n + (n == 1150) for n in range(1000, 1300)], sep={json.dumps(separator)})")
    text = grader("check", "a.py", "--problem", "p", "--cases", 1, "--out", "out",
                  cwd=larger).stdout
    lines = text.splitlines()
    marks = [i for i, shown in enumerate(lines) if f"first difference, line {line}" in shown]
    assert [lines[i - 1][lines[i].index("^") - 3:][:4] for i in marks] == ["1150", "1151"]
    assert "Failed: samples/1." in text
    [page] = (larger / "out").glob("*.html")
    assert page.read_text().count("first difference") == 2
    assert re.findall(r">(\d+)</mark>", page.read_text()) == ["1150", "1151"]


MARBLES = """
from collections import deque
n, m = map(int, input().split())
g = [input() for _ in range(n)]
def roll(p, d):
    k = 0
    while cells[p] != "O" and cells[p + d] != "#":
        p, k = p + d, k + 1
    return p, k
def solve():
    hole, todo = cells.find("O"), deque([(cells.find("R"), cells.find("B"), 0)])
    seen = set()
    while todo:
        r, b, depth = todo.popleft()
        if r == hole:
            return depth
        if {too_deep}:
            return -1
        for d in (1, m, -1, -m):
            (r2, kr), (b2, kb) = roll(r, d), roll(b, d)
            if b2 == hole:
                continue
            if r2 == b2:
                r2, b2 = (r2 - d, b2) if kr > kb else (r2, b2 - d)
            if {key} not in seen and ({may_queue}):
                seen.add({key})
                todo.append((r2, b2, depth + 1))
    return -1
cells = "".join(g)
{debug}
print(solve())
"""


@pytest.mark.parametrize("slips, mistakes", [
    ({"too_deep": "depth >= 10"}, ["stops-at-9-tilts"]),
    ({"too_deep": "depth > 11", "may_queue": "True"}, ["allows-11-tilts"]),
    ({"key": "r2", "debug": "print(g)"}, ["debug-output", "visited-red-only"]),
])
def test_less_usual_forms_of_marble_mistakes_are_named(tmp_path, slips, mistakes):
    right = {"too_deep": "False", "key": "(r2, b2)", "may_queue": "depth < 10", "debug": ""}
    (tmp_path / "a.py").write_text(MARBLES.format(**{**right, **slips}))
    (tmp_path / "config.yaml").write_text("search: {minimise_runs: 30}")
    found = report("check", "a.py", "--problem", 13460, "--cases", 220, cwd=tmp_path)
    assert sorted(diagnosis["id"] for diagnosis in found["diagnoses"]) == mistakes


@pytest.mark.parametrize("sample, right, wrong", [
    ("abc", "print(*dict.fromkeys(s), sep='')",
     "print(*(c for c, d in zip(s, ' ' + s) if c != d), sep='')"),
    ("254", "print(s[-2:])", "print(int(s) % 100)")])
def test_a_coincidence_is_no_cause(tmp_path, sample, right, wrong):
    (tmp_path / "right.py").write_text(f"s = input()\n{right}\n")
    (tmp_path / "a.py").write_text(f"s = input()\n{wrong}\n")
    (tmp_path / "1.in").write_text(sample + "\n")
    found = report("check", "a.py", "--reference", "right.py", "--cases", 200, cwd=tmp_path,
                   status=1)
    assert found["counterexamples"][0]["causes"] == []


def test_a_program_of_a_newer_standard_is_warned_of_too(larger):
    (larger / "a.cpp").write_text('#include <cstdio>\ntemplate <class T> concept Any = true;\n'
                                  'int main() { std::printf("%s", 1); }\n')
    assert "warning-format" in warnings(report("check", "a.cpp", "--problem", "p", "--cases", 3,
                                               cwd=larger))
