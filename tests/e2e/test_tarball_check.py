"""scripts/tarball/check passes a tarball that needs only glibc, and names whatever else does."""

import os
import subprocess
import tarfile

import pytest

from harness import ROOT

HOST_GLIBC = os.confstr("CS_GNU_LIBC_VERSION").split()[1]
BESIDE = "$ORIGIN/../lib"


@pytest.fixture
def tree(tmp_path):
    """Holds a library that needs explicit_bzero, which came in glibc 2.25."""
    tree = tmp_path / "tree"
    for folder in ("lib", "libexec"):
        (tree / folder).mkdir(parents=True)
    compile_c("#include <string.h>\nvoid wipe(char* text) { explicit_bzero(text, 1); }",
              "-shared", "-fPIC", "-o", tree / "lib/libwipe.so")
    return tree


def compile_c(source, *options):
    subprocess.run(["gcc", "-x", "c", "-", *options], input=source, text=True, check=True)


def add_program(tree, search_path):
    compile_c("void wipe(char*); int main(int n, char** words) { wipe(*words); }", "-o",
              tree / "libexec/helper", f"-L{tree}/lib", "-lwipe", f"-Wl,-rpath,{search_path}")


def check(tree, glibc=HOST_GLIBC):
    with tarfile.open(tree.with_suffix(".tar"), "w") as tarball:
        tarball.add(tree, tree.name)
    done = subprocess.run([ROOT / "scripts/tarball/check", tarball.name, glibc], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.returncode, done.stdout


def test_a_program_with_its_library_passes(tree):
    add_program(tree, BESIDE)
    assert check(tree) == (0, f"2 ELF files need nothing of their host but glibc {HOST_GLIBC}\n")


@pytest.mark.parametrize("tags, status", [("disable", 0), ("enable", 1)])
def test_a_library_inherits_rpath_but_not_runpath(tree, tags, status):
    compile_c("void wipe(char*);\nvoid clear(char* text) { wipe(text); }", "-shared", "-fPIC",
              f"-L{tree}/lib", "-lwipe", "-o", tree / "lib/libclear.so")
    compile_c("int main() {}", f"-Wl,--{tags}-new-dtags,-rpath,{BESIDE}", "-o", tree / "libexec/a")
    assert check(tree)[0] == status


def test_versions_compare_as_numbers(tree):
    assert check(tree, "2.25")[0] == 0
    for older in ("2.24", "2.9"):
        status, said = check(tree, older)
        assert status == 1 and "tree/lib/libwipe.so needs GLIBC_2.25\n" in said


def test_a_library_left_out_fails(tree):
    add_program(tree, BESIDE)
    (tree / "lib/libwipe.so").unlink()
    assert check(tree) == (
        1, "tree/libexec/helper needs libwipe.so, which it would not find in the tarball\n")


@pytest.mark.parametrize("folder", ["/opt/builder/lib", "$ORIGIN/../../../lib", "lib"])
def test_a_search_outside_the_tarball_fails(tree, folder):
    add_program(tree, f"{BESIDE}:{folder}")
    assert check(tree) == (1, f"tree/libexec/helper looks for libraries in {folder}\n")


def test_a_tarball_without_programs_fails(tree):
    (tree / "lib/libwipe.so").write_text("text")
    status, said = check(tree)
    assert status == 1 and "holds no ELF file" in said
