"""Keeps the Korean catalogue in step with the source."""

import json
import re
import string

from harness import ROOT

KOREAN = json.loads((ROOT / "locale/ko.json").read_text())
LITERAL = r'"(?:[^"\\\n]|\\.)*"'


def phrases():
    for folder in ("grader", "reference"):
        for file in [*(ROOT / folder).rglob("*.h"), *(ROOT / folder).rglob("*.cpp")]:
            for pieces in re.findall(rf"\bphrase\(\s*((?:{LITERAL}\s*)+)", file.read_text()):
                yield "".join(map(json.loads, re.findall(LITERAL, pieces)))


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
