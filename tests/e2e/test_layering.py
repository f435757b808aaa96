"""Holds the source to the module order in docs/architecture.md."""

import re

from harness import ROOT

MODULES = """base problem input statement infer source sandbox program packages inputs oracle
             judge search minimise explain repair check course regress stress report""".split()


def included_modules(folder):
    for file in [*folder.rglob("*.h"), *folder.rglob("*.cpp")]:
        for match in re.finditer(r'#include "(?:grader/)?(\w+)/', file.read_text()):
            yield file, match[1]


def test_every_module_is_listed():
    assert {p.name for p in (ROOT / "grader").iterdir() if p.is_dir()} == {
        *MODULES, "jobs", "serve", "cli"}


def test_a_module_includes_only_those_before_it():
    for position, module in enumerate(MODULES):
        for file, included in included_modules(ROOT / "grader" / module):
            assert included in MODULES[:position + 1], file


def test_only_the_command_line_prints():
    for module in [*MODULES, "jobs", "serve"]:
        for file in (ROOT / "grader" / module).rglob("*.cpp"):
            if "assets" not in file.parts and module != "sandbox":
                assert not re.search(r'grader/cli/|std::c(out|err)|std::f?(printf|puts|write)\(',
                                     file.read_text()), file


def test_the_reference_sees_only_base_and_problem():
    for file, included in included_modules(ROOT / "reference"):
        assert included in ("base", "problem", "reference"), file


def test_only_jobs_know_of_marbles():
    for module in MODULES:
        for file in (ROOT / "grader" / module).rglob("*.*"):
            assert not re.search(rb"(?i)marble|\btilt", file.read_bytes()), file


def test_no_two_headers_define_one_type():
    """The linker would silently mix up their inline members."""
    homes = {}
    for file in (ROOT / "grader").rglob("*.h"):
        text = file.read_text()
        namespace = re.findall(r"^namespace (\S+) \{", text, re.M)[:1]
        for name in re.findall(r"^(?:class|struct) (\w+(?:::\w+)*)[^;\n]*\{", text, re.M):
            assert homes.setdefault((*namespace, name), file) == file, name
