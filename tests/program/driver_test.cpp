#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "grader/program/program_files.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

class Driven : public testing::Test {
 protected:
  void give_driver(const std::string& name, std::string_view text) {
    const fs::path file = bench_.save("p/" + name, text);
    rules_.drivers[*bench_.toolchain.language_of(file)] = file;
    rules_.driver_files = files_of_drivers(rules_);
  }

  // The same from a fresh start and a warm one.
  std::string said(const std::string& name, std::string_view text) const {
    Source source = program_on_disk(bench_.save(name, text), bench_.toolchain);
    source.rules = rules_;
    const Build build = bench_.toolchain.build(source);
    if (!build.program) return build.message.english;
    const auto run = [&](bool warm) {
      const sandbox::Run result = build.program->run({.input = "21\n2\n", .warm = warm});
      return result.output + result.errors;
    };
    std::string fresh = run(false);
    EXPECT_EQ(run(true), fresh);
    return fresh;
  }

  const Workbench bench_;
  BuildRules rules_;
};

TEST_F(Driven, PythonLeftoversCostNothing) {
  give_driver("driver.py", "n = int(input())\nfrom solution import twice\nprint(twice(n))");
  bench_.save("noisy.py", "print(input())\nexit()\nTWO = 2");
  for (const std::string leftover :
       {"print(twice(4))", "n = int(input())\nprint(twice(n))\nexit()", "assert twice(1) == 3",
        "data = open(0).read()", "import sys\nfor line in sys.stdin:\n  print(line)",
        "while True:\n  try:\n    n = int(input())\n    break\n  except:\n    pass",
        "import sys\nsys.stdout = open('out.txt', 'w')", "import unittest\nunittest.main()",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')",
        "import os\nos.write(1, b'x')", "from noisy import TWO"}) {
    const std::string text =
        "from __future__ import annotations\n"
        "def twice(n: Later):\n  return n * FACTOR\n" +
        leftover + "\nFACTOR = 2";
    EXPECT_THAT(said("a.py", text), testing::StartsWith("42\n")) << leftover;
  }
}

TEST_F(Driven, PythonFunctionsKeepTheRealStreams) {
  give_driver("driver.py", "import solution\nsolution.solve()");
  EXPECT_EQ(said("a.py",
                 "import sys\ninput = sys.stdin.buffer.readline\nwrite = sys.stdout.write\n"
                 "def solve():\n  write(str(int(input()) * int(input())))\nsolve()"),
            "42");
}

TEST_F(Driven, APythonFileMustDefineTheFunction) {
  give_driver("driver.py", "from solution import twice\nprint(twice(int(input())))");
  EXPECT_THAT(said("a.py", "print(2 * int(input()))\nexit()"), testing::HasSubstr("ImportError"));
  const std::string crash = said("a.py", "print(1)\ndef twice(n):\n  return n // 0");
  EXPECT_THAT(crash, testing::HasSubstr("\"a.py\", line 3"));
  EXPECT_THAT(crash, testing::Not(testing::HasSubstr("load_driver")));
}

TEST_F(Driven, NoFlagObjectsToAStudentsMain) {
  const std::string calls = "\nint main(void) { printf(\"%d\", twice(21)); return 0; }\n";
  give_driver("driver.c", "#include <stdio.h>\n#include \"solution.c\"" + calls);
  give_driver("driver.cpp", "#include <stdio.h>\nint twice(int);" + calls);
  rules_.flags = {{"c", {"-Wall", "-Wextra", "-Werror"}}, {"cpp", {"-Wall", "-Werror"}}};
  const std::string tried =
      "static int cases[] = {1, 2};\nstatic void test(void) {}\n"
      "#ifdef OTHER\nint main(void) {\n#else\nint main(int count, char** words) {\n#endif\n"
      "  test(); cases[0] = 0;\n}\n";
  for (const char* name : {"a.c", "a.cpp"}) {
    EXPECT_EQ(said(name, tried + "int twice(int n) { return 2 * n; }"), "42");
    EXPECT_THAT(said(name, tried + "int twice(int n) { return oops; }"),
                testing::HasSubstr(name + std::string(":10:")));
  }
}

TEST_F(Driven, AJavaDriverJoinsTheStudentsPackage) {
  rules_.reference =
      bench_.save("p/reference.java", "class T { static int of(Box b) { return 0; } }");
  bench_.save("p/Box.java", "class Box { int n = 21; }");
  give_driver("driver.java",
              "public class Main { public static void main(String[] a) {"
              "System.out.print(T.of(new Box())); } }");
  EXPECT_EQ(said("s/a.java",
                 "package week5;\nclass T { static int of(Box b) { return 2 * b.n; } }\n"
                 "public class Main { public static void main(String[] a) {} }"),
            "42");
}

TEST_F(Driven, TheReferenceProvesItsDriver) {
  rules_.reference = bench_.save("p/reference.c", "int f(void) { int unused; return 0; }");
  rules_.flags["c"] = {"-Wall", "-Werror"};
  give_driver("driver.py", "import solution");
  give_driver("driver.c", "int f(void);\nint main(void) { return f(); }");
  EXPECT_TRUE(bench_.toolchain.proves_driver(rules_, "c"));
  EXPECT_FALSE(bench_.toolchain.proves_driver(rules_, "python"));
  give_driver("other/driver.c", "int f(void);\nint main(void) { int idle; return f(); }");
  EXPECT_THROW(bench_.toolchain.proves_driver(rules_, "c"), HarnessError);
}

}  // namespace
}  // namespace grader::program
