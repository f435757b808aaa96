"""A stored case that is no sample reaches a student only if the teacher asks for that."""

import zipfile

import pytest
from classroom import scores, write_tree
from course_files import DOUBLE, mark, moodle, worksheet

INPUT, ANSWER = "48151623", "96303246"
LEVELS = ["verdict", "input", "diagnosis", "line", "fix"]
# Each passes the sample, and lets the hidden case out in its own way.
ON_THE_HIDDEN_CASE = {
    "silent": "print(0)",
    "echo": "print(n)",
    "chatty": "print('got', n)\n    print(2 * n)",
    "stderr": "import sys\n    print(n, 2 * n, file=sys.stderr)",
    "traceback": "raise ValueError(n, 2 * n)",
    "exception": "raise type(f'E{n}', (Exception,), {})",
    "library": "__import__(f'lib{n}')",
    "file": "open(f'{n}.txt')",
    "frame": "exec(compile('1 / 0', f'{n}.py', 'exec'))"}
PROGRAMS = {name: f"n = int(input())\nif n == 3:\n    print(6)\nelse:\n    {text}\n"
            for name, text in ON_THE_HIDDEN_CASE.items()}


@pytest.fixture
def school(tmp_path):
    return write_tree(tmp_path, {
        "config.yaml": "grading: {minimise_runs: 5, fix_edits: 5}",
        "p/problem.yaml": "title: Twice\n", "p/reference.py": DOUBLE,
        "p/samples/1.in": "3\n", "p/samples/1.out": "6\n",
        "p/tests/1.in": INPUT + "\n", "p/tests/1.out": ANSWER + "\n",
        "sheet.csv": worksheet(*((name, "") for name in PROGRAMS)),
        **{"class/" + moodle(name, number): text
           for number, (name, text) in enumerate(PROGRAMS.items(), 1)}})


def for_students(out):
    texts = {file.name: file.read_text() for file in [*out.glob("feedback/*"), out / "moodle.csv"]}
    with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
        texts.update({name: archive.read(name).decode() for name in archive.namelist()})
    assert len(texts) == 2 * len(PROGRAMS) + 1
    return texts


def leaking(texts):
    return [name for name, text in texts.items() if INPUT in text or ANSWER in text]


def mark_class(school, *options):
    mark(school, "class", "--roster", "sheet.csv", *options)
    assert scores(school / "out") == dict.fromkeys(PROGRAMS, 10)
    return for_students(school / "out")


def gradescope(school, name, *options):
    write_tree(school, {f"{name}/a.py": PROGRAMS[name]})
    mark(school, name, "--gradescope", f"{name}.json", *options, out=f"out-{name}")
    assert list(scores(school / f"out-{name}").values()) == [10]
    return (school / f"{name}.json").read_text()


@pytest.mark.parametrize("reveal", LEVELS)
def test_no_page_shows_a_hidden_case(school, reveal):
    assert leaking(mark_class(school, "--reveal", reveal)) == []


@pytest.mark.parametrize("reveal", [None, *LEVELS])
def test_gradescope_shows_no_hidden_case(school, reveal):
    options = ["--reveal", reveal] if reveal else []
    assert leaking({name: gradescope(school, name, *options)
                    for name in ("echo", "traceback", "library")}) == []


def test_the_teacher_can_show_hidden_cases_and_hide_them_again(school):
    assert leaking(mark_class(school)) == []
    page = mark_class(school, "--hidden-cases", "show")["silent.html"]
    assert INPUT in page and ANSWER in page
    assert "silent.html" in leaking(mark_class(school))
    assert leaking(mark_class(school, "--hidden-cases", "hide")) == []


def test_the_teacher_can_show_hidden_cases_on_gradescope(school):
    sent = gradescope(school, "silent", "--hidden-cases", "show")
    assert INPUT in sent and ANSWER in sent


def test_the_verdict_level_shows_no_input_even_if_cases_are_not_hidden(school):
    assert leaking(mark_class(school, "--reveal", "verdict", "--hidden-cases", "show")) == []


def test_a_hidden_case_is_not_shown_as_its_own_minimum(school):
    write_tree(school, {
        "p/input.yaml": "input:\n  - n: 1..99999999\n",
        "one/ann.py": "n = int(input())\nprint(0 if n * 7 == 337061361 else 2 * n)\n"})
    mark(school, "one")
    assert scores(school / "out")["ann"] < 100
    assert leaking({"ann": (school / "out/feedback/ann.html").read_text()}) == []


def test_a_failed_sample_is_shown(school):
    write_tree(school, {"p/samples/1.in": "271828\n", "p/samples/1.out": "543656\n",
                        "one/ann.py": "print(0)\n", "config.yaml": "grading: {minimise_runs: 0}"})
    mark(school, "one")
    page = (school / "out/feedback/ann.html").read_text()
    assert "271828" in page and "543656" in page and not leaking({"ann": page})


@pytest.mark.parametrize("group", ["largest", "generated"])
def test_a_folder_of_cases_is_hidden_whatever_its_name(school, group):
    (school / "p/tests").rename(school / group)
    (school / "p/tests").mkdir()
    (school / group).rename(school / "p/tests" / group)
    write_tree(school, {"p/problem.yaml": f"title: Twice\ngroups: {{samples: 10, {group}: 90}}\n"})
    assert leaking(mark_class(school)) == []
