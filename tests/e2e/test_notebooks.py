"""Notebooks are graded by what Jupyter would show."""

import json

from classroom import students, write_tree
from course_files import DOUBLE, make_problems, mark

READ = "n = int(input())\n"
IN_C = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
NOTEBOOKS = {
    "timed": [READ + "%time s = 2 * n\nt = %time s\n", "%%time\nprint(t)"],
    "helped": ["map?", "pip install numpy", READ + "if n:\n    !echo don't (\n    len??\n",
               "files = !ls\n%matplotlib inline\nprint(2 * n)"],
    "remainder": [READ + "print((2 * n\n% 1000) \\\n% 999 + len('''\n!x\n''') - 4)"],
    "displayed": ["from IPython.display import display\n" + READ + "display(2 * n)"],
    "shown": [READ + "n", "%%capture\nprint('noise')", "m = n; 2 * m  # why?", "m;"],
    "captured": ["%%capture out\n" + DOUBLE, "out.show()"],
    "noted": ["%%writefile notes.txt\nremember the \"deadline\"", "%%writefile k.txt\n2",
              "print(int(open('k.txt').read()) * int(input()))"],
    "imported": ["%%writefile hw.py\ndef twice(n):", "%%writefile -a hw.py\n    return 2 * n",
                 "from hw import twice\n" + READ + "print(twice(n))"],
    "compiled": ["%%writefile /content/a.c\n" + IN_C, "!gcc a.c && ./a.out"],
    "run": ["%%writefile a.py\nfrom __future__ import annotations\n" + READ + "raise SystemExit",
            "%run a.py", "print(2 * n)"],
    "beside": [READ, "%run -i 'my part.py'"]}


def test_each_notebook_shows_the_right_answer(tmp_path):
    files = {f"{name}/hw.ipynb": json.dumps(
        {"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
        for name, cells in NOTEBOOKS.items()}
    write_tree(make_problems(tmp_path) / "class",
               {**files, "beside/my part.py": "print(2 * n)", "plain/homework": DOUBLE})
    mark(tmp_path, "class")
    scores = {name: each["score"] for name, each in students(tmp_path / "out").items()}
    assert scores == dict.fromkeys([*NOTEBOOKS, "plain"], 100)
