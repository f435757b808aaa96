"""Completion in the real shells, and the manual page in the real formatter."""

import re
import shlex
import shutil
import subprocess

import pytest

from harness import BUILD, GRADER, environment, grader

COMMANDS = re.findall(r"^  (\w+)  +[A-Z]", grader("--help").stdout, re.M)
# Each shell types into an interactive copy of itself, or is asked what it would offer.
TYPING = r"""
zmodload zsh/zpty
zpty shell $1
zpty -w shell "PS1=; $2; grader() { print_words \"\$@\"; }"
zpty -w shell 'print_words() { echo "<""<$*>>"; }'
zpty -w shell "$3"$'\t'
zpty -r shell shown '*<<*>>*'
print -r -- $shown
"""
SHELLS = {"bash": ("bash --norc", "source <({} completion bash)"),
          "zsh": ("zsh -f", "autoload compinit; compinit -uD; source <({} completion zsh)")}


def needs(*programs):
    if not all(map(shutil.which, programs)):
        pytest.skip(f"needs {programs}")


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True,
                          env=environment(TERM="xterm", MANWIDTH="200"), **options)
    assert done.stderr == ""
    return done.stdout


def completed(shell, line, folder):
    """The last word of the line after one press of Tab."""
    needs(shell, "zsh")
    program = shlex.quote(str(GRADER))
    if shell == "fish":
        offers = output("fish", "--no-config", "-c",
                        f"{program} completion fish | source; complete -C {shlex.quote(line)}",
                        cwd=folder).splitlines()
        return offers[0].split("\t")[0] if len(offers) == 1 else line.split()[-1]
    start, load = SHELLS[shell]
    shown = output("zsh", "-fc", TYPING, "zsh", start, load.format(program), line, cwd=folder)
    return re.search("<<(.*)>>", shown)[1].split()[-1]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_tab_completes(shell, tmp_path):
    (tmp_path / "solution.py").touch()
    (tmp_path / "somewhere").mkdir()
    for line, word in {"grader regr": "regress", "grader check --fix-b": "--fix-budget",
                       "grader grade --reveal di": "diagnosis", "grader check sol": "solution.py",
                       "grader check --lang=k": "--lang=ko", "grader check --out so": "somewhere",
                       "grader check --jobs sol": "sol", "grader solve --fix-b": "--fix-b",
                       "grader check --fresh sol": "solution.py",
                       "grader completion z": "zsh"}.items():
        assert completed(shell, line, tmp_path).rstrip("/") == word, line


def test_an_installed_tree_holds_them(tmp_path):
    output("cmake", "--install", BUILD, "--prefix", tmp_path)
    for file, command in {"man/man1/grader.1": "manual",
                          "bash-completion/completions/grader": "completion bash",
                          "zsh/vendor-completions/_grader": "completion zsh",
                          "fish/vendor_completions.d/grader.fish": "completion fish"}.items():
        assert (tmp_path / "share" / file).read_text() == grader(*command.split(), status=0).stdout


def test_an_unknown_shell_is_refused():
    assert "bash" in grader("completion", "csh", status=2).stderr


def test_the_manual_page_has_every_option_and_example():
    needs("man")
    page = output("man", "--warnings", "-l", "-", input=grader("manual").stdout)
    sections = dict(re.findall(r"^   grader (\w+)(.*?)(?=^ {0,3}\S)", page, re.M | re.S))
    assert list(sections) == COMMANDS
    for command, section in sections.items():
        options, examples = grader(command, "--help").stdout.split("Examples:")
        for text in re.findall(r"^  (--[a-z-]+)", options, re.M) + examples.splitlines():
            assert text.strip() in section
