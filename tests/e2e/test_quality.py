"""Floors on the catches and a ceiling on the accusations, for the programs in tests/quality/."""

import os
import runpy
import sys

import pytest

from harness import ROOT, built_with_asan, environment

sys.path.append(str(ROOT / "tests" / "benchmarks"))
import quality  # noqa: E402

FOLDER = ROOT / "tests" / "quality"
# The first failure is all that counts here, and minimising would take most of the time.
BRIEF = "search: {cases_after_failure: 0, counterexamples: 1, minimise_runs: 10}\n"


def test_the_validators_accept_the_samples_and_refuse_a_longer_input():
    is_legal = runpy.run_path(str(FOLDER / "validators.py"))["is_legal"]
    for problem, files in quality.problems_in(FOLDER):
        for sample in (files[name].decode() for name in files if name.endswith(".in")):
            assert is_legal(problem, sample) and not is_legal(problem, sample + "1\n"), problem


@pytest.mark.skipif(built_with_asan(), reason="It would take many minutes")
@pytest.mark.parametrize("given, floor, ceiling", [("statement", 37, 0), ("samples", 22, 5)])
def test_wrong_programs_are_caught_and_right_ones_pass(given, floor, ceiling, tmp_path):
    (tmp_path / "brief.yaml").write_text(BRIEF)
    options = ["--cases", "120", "--jobs", "1", "--config", str(tmp_path / "brief.yaml")]
    outcomes = list(quality.measure(FOLDER, given, options, env=environment(),
                                    at_once=len(os.sched_getaffinity(0))))
    print(*outcomes, sep="\n")
    assert (len(outcomes), sum(each.is_right for each in outcomes)) == (60, 20)
    assert [each.program for each in outcomes if each.result == "error"] == []
    assert quality.caught(outcomes) >= floor
    assert quality.accused(outcomes) <= ceiling
