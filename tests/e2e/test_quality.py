"""Floors on catches and fixes, and a ceiling on accusations, for the programs in tests/quality/."""

import os
import runpy
import sys

import pytest

from harness import ROOT, SUBMISSIONS, built_with_asan, environment, report

sys.path.append(str(ROOT / "tests" / "benchmarks"))
import quality  # noqa: E402

FOLDER = ROOT / "tests" / "quality"
# The first failure is all that counts here, and minimising would take most of the time.
BRIEF = "search: {cases_after_failure: 0, counterexamples: 1, minimise_runs: 10}\n"
# Counts end the search for a fix, so that a slow machine finds as many.
COUNTED = ("search: {cases_after_failure: 30, counterexamples: 1, minimise_runs: 100}\n"
           "fix: {budget: 120, edits: 300, survival_cases: 60}\n")


def test_the_validators_accept_the_samples_and_refuse_a_longer_input():
    is_legal = runpy.run_path(str(FOLDER / "validators.py"))["is_legal"]
    for problem, files in quality.problems_in(FOLDER):
        for sample in (files[name].decode() for name in files if name.endswith(".in")):
            assert is_legal(problem, sample) and not is_legal(problem, sample + "1\n"), problem


@pytest.mark.skipif(built_with_asan(), reason="It would take many minutes")
@pytest.mark.parametrize("given, floor, ceiling", [("statement", 37, 0), ("samples", 22, 5)])
def test_wrong_programs_are_caught_and_right_ones_pass(given, floor, ceiling, tmp_path):
    (tmp_path / "brief.yaml").write_text(BRIEF)
    options = ["--cases", "120", "--jobs", "1", "--no-fix",
               "--config", str(tmp_path / "brief.yaml")]
    outcomes = list(quality.measure(FOLDER, given, options, env=environment(),
                                    at_once=len(os.sched_getaffinity(0))))
    print(*outcomes, sep="\n")
    assert (len(outcomes), sum(each.is_right for each in outcomes)) == (60, 20)
    assert [each.program for each in outcomes if each.result == "error"] == []
    assert quality.caught(outcomes) >= floor
    assert quality.accused(outcomes) <= ceiling


@pytest.mark.skipif(built_with_asan(), reason="It would take many minutes")
def test_wrong_programs_are_fixed(tmp_path):
    (tmp_path / "counted.yaml").write_text(COUNTED)
    options = ["--cases", "120", "--jobs", "1", "--config", str(tmp_path / "counted.yaml")]
    outcomes = list(quality.measure(FOLDER, "statement", options, only="*/wrong_*.py",
                                    env=environment(), at_once=len(os.sched_getaffinity(0))))
    print(*outcomes, sep="\n")
    assert quality.fixed(outcomes) >= 21


def test_both_faults_of_the_program_that_fails_at_29_percent_are_mended(tmp_path):
    (tmp_path / "config.yaml").write_text("fix: {budget: 300}\n")
    program = SUBMISSIONS / "13459/wrong_answer/fails_at_29_percent.py"
    fix = report("check", program, "--cases", 400, cwd=tmp_path, status=1, fix=True)["fixes"][0]
    assert len(fix["kinds"]) == 2 and fix["searched"]
    assert fix["lines"][0] in (27, 31) and fix["lines"][-1] in (34, 35)
