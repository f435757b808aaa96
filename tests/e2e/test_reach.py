"""regress measures a suite by the lines and branches of the reference that it runs."""

import json

from harness import grader
from planted import write

REFERENCE = """n = int(input())
if n == 731337:
    print("rare")
elif n == 6:
    print(sum(1 for _ in range(500000)))
else:
    print(n)
"""


def strength(folder, *arguments):
    ran = grader("regress", "p", "--only", "strength", "--seed", 1, *arguments,
                 cwd=folder, status=0)
    return json.loads(ran.stdout)["checks"][0] if "json" in arguments else ran.stdout


def test_unreached_lines_are_a_warning_and_saving_reaches_them(tmp_path):
    write(tmp_path / "p/problem.yaml", "format: 1\n")
    write(tmp_path / "p/input.yaml", "format: 1\ninput:\n  - n: 6..1000000\n")
    write(tmp_path / "p/reference.py", REFERENCE)
    write(tmp_path / "p/samples/1.in", "6\n")
    write(tmp_path / "p/samples/1.out", "500000\n")
    write(tmp_path / "p/submissions/accepted/a.py", REFERENCE)
    before = strength(tmp_path, "--format", "json")
    assert before["status"] == "passed" and "too long to trace" in before["message"]
    assert before["reach"]["lines"] == 6 and before["reach"]["unreached_lines"] == [3, 5]
    assert before["reach"]["untraced_cases"] > 0
    assert not (tmp_path / "cases").exists()

    said = strength(tmp_path, "--save", "--cases", 200)
    assert "warning: no traced case runs these lines of the reference: 3, 5" in said
    assert [file.read_text() for file in tmp_path.glob("cases/*/*.in")] == ["731337\n"]
    assert strength(tmp_path, "--format", "json")["reach"]["unreached_lines"] == [5]


def test_a_one_way_condition_is_a_warning_and_saving_turns_it(tmp_path):
    reference = "n = int(input())\nif n == 731337: n = 0\nprint(n if n % 2 else -n)\n"
    write(tmp_path / "p/problem.yaml", "format: 1\n")
    write(tmp_path / "p/input.yaml", "format: 1\ninput:\n  - n: 6..1000000\n")
    write(tmp_path / "p/reference.py", reference)
    write(tmp_path / "p/submissions/accepted/a.py", reference)
    before = strength(tmp_path, "--format", "json")["reach"]
    assert (before["unreached_lines"], before["one_way_lines"]) == ([], [2])

    said = strength(tmp_path, "--save", "--cases", 200)
    assert "goes one way in every traced case: 2\n" in said and "go from 1 to 0" in said
    assert [file.read_text() for file in tmp_path.glob("cases/*/*.in")] == ["731337\n"]
    assert strength(tmp_path, "--format", "json")["reach"]["one_way_lines"] == []
