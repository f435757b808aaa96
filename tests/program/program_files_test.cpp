#include "grader/program/program_files.h"

#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Texts = std::vector<std::pair<std::string, std::string>>;

// The program starts in the first file.
struct Layout {
  const char* title;
  Texts files;
  std::vector<std::string> taken;
};

class ProgramFiles : public testing::Test {
 protected:
  Source on_disk(const Texts& files) const {
    for (const auto& [name, text] : files) bench_.save(name, text);
    return program_on_disk(bench_.folder.path() / files[0].first, bench_.toolchain);
  }

  // A name with -1 in it is a platform's for the name without.
  OwnFiles own(const Texts& files) const {
    std::vector<OwnFiles::File> handed;
    for (const auto& [name, text] : files) {
      const std::string former = with_replaced(name, "-1", "");
      handed.push_back({name, bench_.save(name, text), former == name ? "" : former});
    }
    return {handed, bench_.toolchain};
  }

  std::vector<std::string> companions(const Source& source) const {
    std::set<std::string> names;
    for (const fs::path& file : source.companions)
      names.insert(file.lexically_relative(bench_.folder.path()));
    return {names.begin(), names.end()};
  }

  std::string output(const Source& source) const {
    const Build build = bench_.toolchain.build(source);
    if (!build.program) return build.message.english;
    const sandbox::Run run = build.program->run({.input = "21\n", .limits = {.cpu_seconds = 20}});
    return run.output + run.errors;
  }

  BuildRules rules(const Texts& files, const std::string& reference) const {
    BuildRules made{.reference = reference.empty() ? "" : bench_.folder.path() / "p" / reference};
    for (const auto& [name, text] : files) {
      const fs::path file = bench_.save("p/" + name, text);
      if (file.stem() == "driver") made.drivers[*bench_.toolchain.language_of(file)] = file;
    }
    made.driver_files = files_of_drivers(made);
    return made;
  }

  const Workbench bench_;
};

const std::string kPrintTwice =
    "\n#include <stdio.h>\nint main() { printf(\"%d\\n\", twice(21)); }\n";
const std::string kTwice = "int twice(int n) { return 2 * n; }\n";
const std::string kJavaMain =
    " public static void main(String[] a) { System.out.println(Twice.of(21)); } }";
const std::string kJavaTwice =
    "public class Twice { public static int of(int n) { return 2 * n; } }";

class EachLayout : public ProgramFiles, public testing::WithParamInterface<Layout> {};

TEST_P(EachLayout, HasTheSameFilesOnDiskAndHandedIn) {
  const Source source = on_disk(GetParam().files);
  EXPECT_EQ(companions(source), GetParam().taken);
  const OwnFiles handed = own(GetParam().files);
  EXPECT_TRUE(handed.can_start(0));
  EXPECT_EQ(handed.programs(0).back().known_as, source.known_as);
  // Their compilers take seconds.
  if (contains({".kt", ".go"}, source.file.extension().string())) return;
  try {
    EXPECT_EQ(output(source), "42\n");
  } catch (const HarnessError& error) {
    if (std::string_view(error.what()).find("apt install") == std::string_view::npos) throw;
    GTEST_SKIP() << error.what();
  }
}

INSTANTIATE_TEST_SUITE_P(
    , EachLayout,
    testing::Values(
        Layout{"SecondSource",
               {{"main.c", "#include \"lib.h\"" + kPrintTwice},
                {"lib.h", "int twice(int);\nint unused(int);"},
                {"impl.c", "#include \"lib.h\"\n" + kTwice},
                {"scratch.c", "#include \"lib.h\"\nint unused(int n) { return oops; }"},
                {"other.c", kTwice + kPrintTwice}},
               {"impl.c", "lib.h"}},
        Layout{"HeadersAbove",
               {{"src/main.cpp", "#include \"../lib/a.h\"\n#include <b.h>" + kPrintTwice},
                {"lib/a.h", "#include \"../src/b.h\"\nint twice(int);"},
                {"lib/a.cpp", "#include \"a.h\"\nint twice(int n) { return Two().value * n; }"},
                {"src/b.h", "#pragma once\nstruct Two { int value = 2; };"}},
               {"lib/a.cpp", "lib/a.h", "src/b.h"}},
        Layout{"IncludedSource",
               {{"main.c", "#include \"twice.c\"" + kPrintTwice}, {"twice.c", kTwice}},
               {"twice.c"}},
        Layout{"Members",
               {{"main.cpp",
                 "#include \"all.h\"\nint twice(int n) { return (A() + B()) * n; }" + kPrintTwice},
                {"all.h",
                 "namespace n { struct A { A(); static int one; }; }\nusing n::A;\n"
                 "class B { public: B(int) {} B(); };\nint operator+(A, B);"},
                {"x.cpp", "#include \"all.h\"\nnamespace n { A::A() {} int A::one{1}; }"},
                {"y.cpp", "#include \"all.h\"\nB::B() {}"},
                {"z.cpp", "#include \"all.h\"\nint operator+(A, B) { return 2 * A::one; }"}},
               {"all.h", "x.cpp", "y.cpp", "z.cpp"}},
        Layout{"MacroDefinition",
               {{"main.c", "#include \"lib.h\"" + kPrintTwice},
                {"lib.h", "int twice(int);\n#define TIMES(f, k) int f(int n) { return k * n; }"},
                {"impl.c", "#include \"lib.h\"\nTIMES(twice, 2)"}},
               {"impl.c", "lib.h"}},
        Layout{"PythonPackage",
               {{"a.py",
                 "import queue, maths.small as m\nfrom maths import one\nqueue.Queue()\n"
                 "print(m.twice(21) * one.ONE)"},
                {"maths/__init__.py", ""},
                {"maths/small.py", "from .two import TWO\ndef twice(n):\n  return TWO * n"},
                {"maths/one.py", "ONE = 1"},
                {"maths/two.py", "TWO = 2"},
                {"maths/spare.py", "TWO = 2"},
                {"queue.py", "print(input())"}},
               {"maths/__init__.py", "maths/one.py", "maths/small.py", "maths/two.py"}},
        Layout{"JavaPackages",
               {{"app/App.java",
                 "package app; import java.util.*; import lib.*;\n"
                 "public class App { Stack<Node> s; class Node {}" +
                     kJavaMain},
                {"lib/Twice.java", "package lib; " + kJavaTwice},
                {"app/Node.java", "package app; class Node { oops }"},
                {"app/Stack.java", "package app; public class Stack {" + kJavaMain}},
               {"lib/Twice.java"}},
        Layout{"JavaScript",
               {{"src/a.js", "console.log(require('../lib').twice(21))"},
                {"lib/index.js", "const two = require(\"./two\"); exports.twice = n => two * n"},
                {"lib/two.json", "2"}},
               {"lib/index.js", "lib/two.json"}},
        Layout{"Rust",
               {{"a.rs", "mod m;\nfn main() { println!(\"{}\", m::k::TWO * 21); }"},
                {"m.rs", "pub mod k;"},
                {"m/k.rs", "pub const TWO: i32 = 2;"}},
               {"m.rs", "m/k.rs"}},
        Layout{"CSharp",
               {{"a.cs",
                 "using L; class A { static void Main() { System.Console.WriteLine(T.Of(21)); } }"},
                {"b.cs", "namespace L { class T { public static int Of(int n) => 2 * n; } }"},
                {"c.cs", "class T { static void Main() {} }"}},
               {"b.cs"}},
        Layout{"Go",
               {{"a.go", "package main\nfunc main() { println(twice(21).half()) }"},
                {"b.go", "package main\ntype N int\nfunc twice(n N) N { return 4 * n }"},
                {"c.go", "package main\nfunc (n N) half() N { return n / 2 }"},
                {"d.go", "package main\nfunc twice(n int) {}\nfunc main() {}"}},
               {"b.go", "c.go"}},
        Layout{"Kotlin",
               {{"a.kt", "fun main() { println(twice(21)) }"},
                {"b.kt", "fun twice(n: Int) = 2 * n"},
                {"c.kt", "fun thrice(n: Int) = 3 * n"}},
               {"b.kt"}}),
    [](const auto& test) { return test.param.title; });

TEST_F(ProgramFiles, RenamedAndMisplacedFilesAreStagedAsTheProgramKnowsThem) {
  for (const Texts& files :
       {Texts{{"a-1.py", "from twice import of\nprint(of(21))"},
              {"twice-1.py", "of = lambda n: 2 * n"}},
        Texts{{"App-1.java", "public class App {" + kJavaMain}, {"Twice-1.java", kJavaTwice}},
        Texts{{"m.c", "#include \"..\\inc\\Twice.h\"" + kPrintTwice},
              {"x/twice-1.h", "int twice(int);"},
              {"y/twice-1.c", "#include \"twice.h\"\n" + kTwice}}})
    EXPECT_EQ(output(own(files).programs(0).at(0)), "42\n");
}

TEST_F(ProgramFiles, RivalsGiveVariants) {
  const Texts files{{"m.c", "int twice(int);" + kPrintTwice},
                    {"old.c", "int twice(int n) { return n; }"},
                    {"copy.c", "int twice(int n) { return n; }"},
                    {"right.c", kTwice}};
  const std::vector<Source> programs = own(files).programs(0);
  ASSERT_EQ(programs.size(), 2);
  EXPECT_THAT(companions(programs[0]), ElementsAre("old.c"));
  EXPECT_THAT(companions(programs[1]), ElementsAre("right.c"));
  EXPECT_EQ(on_disk(files).companions.size(), 1);
}

TEST_F(ProgramFiles, AnUndeclaredCallIsLinkedOnlyAmongOwnFiles) {
  const Texts files{{"m.c", kPrintTwice}, {"t.c", kTwice}};
  EXPECT_THAT(on_disk(files).companions, IsEmpty());
  EXPECT_THAT(companions(own(files).programs(0).at(0)), ElementsAre("t.c"));
}

TEST_F(ProgramFiles, NothingElseOnDiskCanBeIncluded) {
  const fs::path secret = bench_.save("secret.h", "");
  const std::string text = fmt::format("#include \"{}\"\n#include \"../1.out\"\n", secret.string());
  EXPECT_THAT(on_disk({{"s/a.c", text}, {"1.out", ""}}).companions, IsEmpty());
  EXPECT_THAT(own({{"s/b.c", text + "#include \"../secret.h\""}}).programs(0)[0].companions,
              IsEmpty());
}

TEST_F(ProgramFiles, UnrelatedSolutionsAreLeftAlone) {
  bench_.save("debug.h", "void show(int);");
  for (int number = 0; number < 300; ++number) {
    bench_.save(fmt::format("{}.cpp", number),
                "#include \"debug.h\"\nvoid show(int) {} int main() {}");
    bench_.save(fmt::format("{}.java", number), "class Twice {} public class Main {" + kJavaMain);
  }
  EXPECT_THAT(companions(on_disk({{"a.cpp", "#include \"debug.h\"\nint main() { show(1); }"}})),
              ElementsAre("debug.h"));
  EXPECT_THAT(on_disk({{"A.java", "class A {" + kJavaMain}}).companions, IsEmpty());
}

TEST_F(ProgramFiles, NoSolutionIsADriversFile) {
  const BuildRules made = rules(
      {{"driver.c", "#include \"a.h\"\n#include \"solution.c\"\nint main() { show(is_leap(4)); }"},
       {"a.h", "int is_leap(int); void show(int);"},
       {"a.c", "#include \"a.h\"\nint is_leap(int y) { return 1; }"},
       {"show.c", "void show(int n) {}"},
       {"solution.c", ""},
       {"driver.java", "class D { void main() { Out.show(Leap.isLeap(4)); } }"},
       {"Leap.java", "class Leap { static boolean isLeap(int y) { return true; } }"},
       {"Out.java", "class Out { static void show(boolean b) {} }"},
       {"reference.py", "def is_leap(y):\n  return True"}},
      "reference.py");
  EXPECT_THAT(made.driver_files.at("c"), ElementsAre(testing::Key("a.h"), testing::Key("show.c")));
  EXPECT_THAT(made.driver_files.at("java"), ElementsAre(testing::Key("Out.java")));
  EXPECT_THAT(rules({{"driver.java", "class D { Leap leap; }"}}, "").driver_files, IsEmpty());
}

TEST_F(ProgramFiles, ADriverIsServedByWhatDefinesItsFunctions) {
  const std::string driver =
      "#include <stdio.h>\nint twice(int), one(void);\nint main() { printf(\"%d\\n\", twice(21) * "
      "one()); }";
  const BuildRules made =
      rules({{"driver.c", driver}, {"driver.py", "import solution as s\nprint(s.twice(21))"}}, "");
  const OwnFiles files = own({{"twice.c", kTwice},
                              {"one.c", "int one(void) { return 1; }\nint main() { return 3; }"},
                              {"driver.c", driver + "\r\n"},
                              {"test.c", "int twice(int);" + kPrintTwice},
                              {"t.py", "def twice(n):\n  return 2 * n"},
                              {"test.py", "from t import twice\nprint(twice(1))"}});
  std::vector<size_t> serving;
  for (size_t index = 0; index < 6; ++index) {
    if (files.serves_driver(index, made)) serving.push_back(index);
    EXPECT_EQ(files.is_from_kit(index, made), index == 2);
  }
  EXPECT_THAT(serving, ElementsAre(0, 1, 4));
  EXPECT_FALSE(files.can_start(0) || files.can_start(4));
  EXPECT_THAT(companions(files.programs(0, made).at(0)), ElementsAre("one.c"));
}

}  // namespace
}  // namespace grader::program
