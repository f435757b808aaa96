"""Keeps the Korean catalogue in step with the source, and in use in reports."""

import json
import re
import string

import pytest

from harness import ROOT, grader, report

KOREAN = json.loads((ROOT / "locale/ko.json").read_text())
LITERAL = r'"(?:[^"\\\n]|\\.)*"'


def phrases():
    for folder in ("grader", "reference"):
        for file in [*(ROOT / folder).rglob("*.h"), *(ROOT / folder).rglob("*.cpp")]:
            for pieces in re.findall(rf"\bphrase\(\s*((?:{LITERAL}\s*)+)", file.read_text()):
                yield "".join(map(json.loads, re.findall(LITERAL, pieces)))
    for file in (ROOT / "grader/serve/assets").glob("*.js"):
        yield from re.findall(r"\bphrase\(\s*'([^'\n]*)'", file.read_text())


def arguments(pattern):
    fields = [(name, form) for _, name, form, _ in string.Formatter().parse(pattern)
              if name is not None]
    return {(name or str(place), form) for place, (name, form) in enumerate(fields)}


def test_the_catalogue_has_exactly_the_phrases_that_have_words():
    wordy = {text for text in phrases() if re.search(r"[A-Za-z]{2}", text)}
    assert sorted(wordy - set(KOREAN)) == []
    assert sorted(set(KOREAN) - set(phrases())) == []


def test_both_languages_take_the_same_arguments():
    assert [text for text in KOREAN if arguments(text) != arguments(KOREAN[text])] == []


@pytest.mark.parametrize("name, text, english, korean, compilers", [
    ("a.py", "\n", "The file is empty.", "파일이 비어 있습니다.", ""),
    ("a.py", "print 1", "This looks like Python 2", "Python 2 코드로 보입니다", "SyntaxError"),
    ("a.c", "int f(void) { return 0; }", "has no main function", "main 함수가 없습니다", ""),
    ("a.c", "#include <conio.h>", "conio.h exists only on Windows",
     "conio.h 헤더는 Windows에만 있고", "a.c:1:10"),
], ids=["refusal", "python2", "linker", "header"])
def test_the_cause_of_a_compile_error_is_korean(tmp_path, name, text, english, korean, compilers):
    (tmp_path / name).write_text(text)
    command = ("check", name, "--problem", 13459, "--lang", "ko")
    screen = grader(*command, "--out", "out", cwd=tmp_path, status=1).stdout
    for shown in (screen, (tmp_path / "out/index.html").read_text()):
        assert korean in shown and compilers in shown and english not in shown
    found = report(*command, cwd=tmp_path, status=1)
    assert english in found["message"] and korean in found["message_ko"]


def test_a_students_page_has_the_cause_in_korean_from_a_stored_result_too(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/Ann.py").write_text("print 1")
    for lang, cause in (("en", "This looks like Python 2"), ("ko", "Python 2 코드로 보입니다")):
        grader("grade", "class", "--problem", 13459, "--out", "out", "--lang", lang,
               cwd=tmp_path, status=0)
        assert cause in (tmp_path / "out/feedback/Ann.html").read_text()
