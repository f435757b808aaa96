// The ways in which a warm start could differ from a fresh process, and does not.

#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

struct Behaviour {
  std::string input;
  std::string output;
  int code = 0;
};

// Twice warm, so that the second run would meet what the first left behind.
void expect_alike(const Program& program, const std::vector<Behaviour>& behaviours) {
  for (const auto& [input, output, code] : behaviours) {
    for (const bool warm : {false, true, true}) {
      const sandbox::Run run = program.run({.input = input,
                                            .limits = {.cpu_seconds = 20},
                                            .arguments = {"one", "", "two words"},
                                            .files = {{"in/file", "given"}},
                                            .warm = warm});
      EXPECT_EQ(run.warm, warm) << input;
      EXPECT_EQ(run.output, output) << input << " warm: " << warm << "\n" << run.errors;
      EXPECT_EQ(run.code, code) << input << " warm: " << warm;
    }
  }
}

TEST(WarmStart, Python) {
  const auto program = Workbench().program("a.py", "import os, sys, random\nexec(input())");
  expect_alike(
      *program,
      {{"f = open(1, 'w'); f.write('unflushed')", "unflushed"},
       {"sys.stdout = open('/dev/stdout', 'w'); print('replaced')", "replaced\n"},
       {"import threading; threading.Timer(0.05, print, ['unjoined']).start()", "unjoined\n"},
       {"import atexit; atexit.register(print, 'at exit')", "at exit\n"},
       {"os.n = getattr(os, 'n', 0) + 1; print(os.n)", "1\n"},
       {"print(sys.argv[1:], __name__)", "['one', '', 'two words'] __main__\n"},
       {"print(open('in/file').read())", "given\n"},
       {"print('a'); sys.stdout.close()", "a\n"},
       {"print('lost'); os._exit(4)", "", 4},
       {"print('kept'); exit(259)", "kept\n", 3},
       {"sys.exit('message')", "", 1},
       {"1 / 0", "", 1}});
  const sandbox::Invocation hashing{.input = "print(hash('a'), {'a', 'b', 'c'})"};
  expect_alike(*program, {{std::string(hashing.input), program->run(hashing).output}});
  const sandbox::Invocation drawing{.input = "print(random.random())", .warm = true};
  EXPECT_NE(program->run(drawing).output, program->run(drawing).output);
}

TEST(WarmStart, PythonReadsInputInEveryWay) {
  const Workbench bench;
  for (const std::string way : {"open(0)", "open('/dev/stdin')", "sys.stdin.buffer", "sys.stdin"}) {
    expect_alike(*bench.program("a.py", "import sys; print(len(" + way + ".read()))"),
                 {{"a longer input", "14\n"}, {"short", "5\n"}});
  }
}

TEST(WarmStart, CollectsFilesThatPythonLeftOpen) {
  const auto program = Workbench().program("a.py", "f = open('out/said', 'w'); f.write('yes')");
  const auto run =
      program->run({.files = {{"out/", ""}}, .collect = {"out/said", "absent"}, .warm = true});
  EXPECT_THAT(run.files, testing::ElementsAre(testing::Pair("out/said", "yes")));
}

TEST(WarmStart, Cpp) {
  const auto program = Workbench().program("a.cpp", R"(
    #include <cstdio>
    #include <cstdlib>
    int early = std::getchar(), runs;
    struct Last { ~Last() { std::printf("destroyed"); } } last;
    extern "C" { int read, fork; }
    int main(int count, char** words) {
      std::atexit([] { std::printf("at exit "); });
      std::printf("%c %d %d %s ", early, ++runs, count, words[3]);
      if (early == 'k') std::abort();
      return early - '0';
    })");
  expect_alike(*program, {{"0", "0 1 4 two words at exit destroyed"},
                          {"7", "7 1 4 two words at exit destroyed", 7},
                          {"k", "", SIGABRT}});
}

TEST(WarmStart, UninitialisedMemoryIsAsInAFreshProcess) {
  const char* dump = R"(
    #include <errno.h>
    #include <stdio.h>
    #include <stdlib.h>
    enum { kWords = 8192 };
    static long seen[2 * kWords];
    int main() {
      volatile long stack[kWords];
      for (int i = 0; i < kWords; ++i) seen[i] = stack[i];
      printf("%d\n", errno);
      volatile long* heap = (long*)malloc(sizeof stack);
      for (int i = 0; i < kWords; ++i) seen[kWords + i] = heap[i];
      for (int i = 0; i < 2 * kWords; ++i) printf("%ld\n", seen[i]);
      for (int i = 0; i < kWords; ++i) stack[i] = heap[i] = -1;
    })";
  for (const char* file : {"a.c", "a.cpp"}) {
    const auto program = Workbench().program(file, dump);
    const auto words = [&program](bool warm) {
      const auto run = program->run({.warm = warm});
      EXPECT_EQ(run.warm, warm);
      const auto lines = split_lines(run.output);
      return std::vector<std::string>(lines.begin(), lines.end());
    };
    // Addresses are random, so only the words on which fresh runs agree can be compared.
    std::vector<std::string> fresh = words(false);
    for (int run = 0; run < 24; ++run) {
      std::ranges::transform(fresh, words(false), fresh.begin(),
                             [](const auto& a, const auto& b) { return a == b ? a : ""; });
    }
    EXPECT_GT(std::ranges::count(fresh, "0"), 8192);
    for (int run = 0; run < 2; ++run) {
      const std::vector<std::string> warm = words(true);
      ASSERT_EQ(warm.size(), fresh.size());
      for (size_t i = 0; i < fresh.size(); ++i) {
        ASSERT_TRUE(fresh[i].empty() || warm[i] == fresh[i]) << file << " word " << i;
      }
    }
  }
}

class WarmJava : public testing::Test {
 protected:
  void SetUp() override {
    for (const LanguageStatus& language : bench_.toolchain.languages()) {
      if (language.name == "java" && !language.fault.empty()) GTEST_SKIP() << language.fault;
    }
    program_ = bench_.program("Main.java", R"(
      public class Main {
        static int runs;
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public static void main(String[] words) throws Exception {
          int choice = System.in.read();
          System.in.close();
          System.out.print(++runs + " " + System.setProperty("mark", "x") + " " + words[2]);
          if (choice == 'e') try { System.exit(3); } finally { System.out.print("late"); }
          if (choice == 'h') Runtime.getRuntime().halt(4);
          if (choice == 't') new Thread(null, () -> System.out.print(depth(300000)), "", 1 << 26).start();
          if (choice == 'x') throw new IllegalStateException();
          if (choice == 'c') System.out.close();
          if (choice == 'b') System.out.write('!');
          if (choice == 'p') new ProcessBuilder("true").start();
          while (choice == 's') {}
        }
      })");
  }

  Workbench bench_;
  std::shared_ptr<const Program> program_;
};

TEST_F(WarmJava, BehavesAsAFreshOne) {
  const std::string start = "1 null two words";
  expect_alike(*program_, {{"e", start, 3},
                           {"t", start + "300000"},
                           {"x", start, 1},
                           {"c", start},
                           {"b", start},
                           {"h", start, 4}});
  if (bench_.toolchain.missing_isolation().empty()) expect_alike(*program_, {{"p", start, 1}});
}

TEST_F(WarmJava, IsReplacedAfterATimeOut) {
  sandbox::Invocation spin{.input = "s", .limits = {0.3}, .arguments = {"", "", ""}, .warm = true};
  EXPECT_EQ(program_->run(spin).ending, ::grader::sandbox::Run::Ending::kCpuLimit);
  expect_alike(*program_, {{"c", "1 null two words"}});
}

TEST_F(WarmJava, TinyMemoryLimitIsAMemoryLimit) {
  EXPECT_EQ(program_->run({.limits = {10, 1}, .warm = true}).ending,
            ::grader::sandbox::Run::Ending::kMemoryLimit);
}

TEST(WarmStart, IsGivenUpWhenServersKeepDying) {
  const auto program = Workbench().program("a.c", "int main() { for (;;); }");
  for (int run = 0; run < 6; ++run) program->run({.limits = {0.01}, .warm = true});
  EXPECT_FALSE(program->starts_warm());
}

TEST(WarmStart, CanBeTurnedOff) {
  const Workbench bench("", {.warm_starts = false});
  EXPECT_FALSE(bench.program("a.py", "pass")->run({.warm = true}).warm);
}

}  // namespace
}  // namespace grader::program
