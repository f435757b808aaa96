"""Which file is graded as which problem, where the students did not name them as told."""

import json

from classroom import remarks, scores, students, write_tree
from course_files import DOUBLE, SMALL_DOUBLE, SQUARE, WRONG, make_problems, mark


def placed(out):
    return {(each["name"], each["problem"]): (each["submission"], *remarks(each))
            for each in json.loads((out / "results.json").read_text())["students"]
            if each["submission"]}


def test_a_title_in_any_spelling_names_a_problem(tmp_path):
    write_tree(make_problems(tmp_path) / "class", {
        "ann/coin_change.py": WRONG, "ann/정사각형넓이.py": WRONG, "bo/myCoinChange2.py": WRONG,
        "cy-COIN-CHANGE.py": WRONG, "di/p_v10.py": WRONG, "di/p_v2.py": WRONG, "di/q.py": WRONG})
    mark(tmp_path, "class", problems="pq")
    assert placed(tmp_path / "out") == {
        ("ann", "p"): ("coin_change.py", "placed-by-title"),
        ("ann", "q"): ("정사각형넓이.py", "placed-by-title"),
        ("bo", "p"): ("myCoinChange2.py", "placed-by-title"),
        ("cy", "p"): ("cy-COIN-CHANGE.py", "placed-by-title"),
        ("di", "p"): ("p_v10.py", "several-files"), ("di", "q"): ("q.py",)}


def test_a_file_that_names_nothing_goes_by_the_samples(tmp_path):
    write_tree(make_problems(tmp_path) / "class", {
        "ann/a.py": SQUARE, "ann/b.py": SMALL_DOUBLE, "ann/c.py": WRONG,
        "bo/p.py": WRONG, "bo/main.py": DOUBLE, "cy/main.py": "def ("})
    for _ in range(2):
        mark(tmp_path, "class", problems="pq")
        assert placed(tmp_path / "out") == {("ann", "p"): ("b.py", "placed-by-samples"),
                                            ("ann", "q"): ("a.py", "placed-by-samples"),
                                            ("bo", "p"): ("main.py", "placed-by-samples"),
                                            ("bo", "q"): ("p.py", "left-over"),
                                            ("cy", "p"): ("main.py", "left-over")}
        assert scores(tmp_path / "out") == {"ann": 155, "bo": 100, "cy": 0}


def test_the_samples_place_a_function_through_its_driver(tmp_path):
    write_tree(make_problems(tmp_path), {
        "q/driver.py": "import solution\nprint(solution.area(int(input())))\n",
        "class/ann/a.py": "def area(side):\n    return side * side\n", "class/bo/a.py": DOUBLE})
    mark(tmp_path, "class", problems="pq")
    assert placed(tmp_path / "out") == {("ann", "q"): ("a.py",),
                                        ("bo", "p"): ("a.py", "placed-by-samples")}


def test_code_is_found_in_text_files_and_notebooks(tmp_path):
    notebook = json.dumps({"cells": [
        {"cell_type": "markdown", "source": ["print(1)"]},
        {"cell_type": "code", "source": "%%bash\nls"},
        {"cell_type": "code", "source": ["!pip list\n", "n = int(input())"]},
        {"cell_type": "code", "source": ["print(2 * n)"]}]})
    in_c = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    write_tree(make_problems(tmp_path) / "class", {
        "ann.txt": DOUBLE.encode("utf-16"), "bo/answer.txt": in_c, "cy.ipynb": notebook,
        "di.py.txt": "x = 2 * int(input()); print(x)", "ed/a.py": DOUBLE, "ed/z.txt": WRONG,
        "flo/notes.txt": "I could not print (sorry) the answer.", "flo/cut.ipynb": notebook[:30]})
    mark(tmp_path, "class", status=4)
    found = students(tmp_path / "out")
    assert {name: (each["score"], *remarks(each)) for name, each in found.items()} == {
        "ann": (100, "found-code"), "bo": (100, "found-code"), "cy": (100, "found-code"),
        "di": (100, "found-code"), "ed": (100, "several-files"), "flo": (None, "no-code")}
    assert remarks(found["bo"])["found-code"] == "The code in answer.txt was graded as answer.c."
