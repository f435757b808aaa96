#include <gmock/gmock.h>

#include <set>

#include "grader/program/constants.h"
#include "grader/program/program_tracer.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::Pair;

struct Traced {
  Traced(const std::string& name, std::string_view text, std::string language = "",
         bool warm = true)
      : bench("", {.warm_starts = warm}),
        tracer({bench.save(name, text), std::move(language)}, bench.toolchain) {}

  Trace on(const std::string& input) const { return tracer.trace(input).value(); }

  std::set<int> one_way_lines(const std::vector<std::string>& inputs) const {
    std::set<Branch> taken;
    for (const std::string& input : inputs) {
      for (const Branch& branch : on(input).branches) taken.insert(branch);
    }
    std::set<int> lines;
    for (const Branch& branch : taken) {
      if (!taken.contains(branch.opposite())) lines.insert(branch.line);
    }
    return lines;
  }

  Workbench bench;
  ProgramTracer tracer;
};

TEST(Constants, EvaluatesLiteralsAndExpressions) {
  EXPECT_THAT(constants_in("a = 10**9+7; b = (1LL << 30) - 1; c = 2e5 + 5; d = 1_000 * x; e = 0xFF;"
                           "f = 998'244'353; g = -77; h = 1e+18; i = 2 + 3 * 41",
                           false)
                  .numbers,
              IsSupersetOf<int64_t>({1000000007, (1 << 30) - 1, 200005, 1000, 255, 998244353, -77,
                                     1000000000000000000, 125}));
}

TEST(Constants, PutsUnusualNumbersFirstAndSkipsWhatIsNoInteger) {
  EXPECT_THAT(
      constants_in("f(1, 1000, 7, 4242, x86, 0.5, 1e99, n-31) // 55\n/* 66 */", false).numbers,
      ElementsAre(4242, 1000, 31, 7, 1));
  EXPECT_THAT(constants_in("x // 55 # 66", true).numbers, ElementsAre(55));
  EXPECT_THAT(constants_in("for i in 3..500 {}", false).numbers, ElementsAre(500, 3));
}

TEST(Constants, FindsShortStrings) {
  EXPECT_THAT(constants_in(R"(#include "a.h"
      f("Yes\n", '#', "%d %d", "Yes", "", "a string that is too long to be a word"); <'a>)",
                           false)
                  .words,
              ElementsAre("Yes", "#"));
}

// Each program reads a number and a word. Line 5 is for 31337; 1 crashes, 2 leaves abruptly, and
// 3 never ends.
void expect_full_feedback(const Traced& program) {
  const Trace far = program.on("900000 abc\n");
  EXPECT_EQ(far.coverage, program.on("900000 abc\n").coverage);
  EXPECT_EQ(far.coverage, program.on("900001 abc\n").coverage);
  EXPECT_NE(far.coverage, program.on("600000 mbc\n").coverage);
  EXPECT_NE(program.on("31340 abc\n").coverage, program.on("31400 abc\n").coverage);
  EXPECT_THAT(far.hints.comparisons,
              Contains(Pair(testing::AnyOf(900000, 31337), testing::AnyOf(900000, 31337))));
  EXPECT_THAT(far.hints.words, Contains("magic"));
  EXPECT_THAT(far.lines, Contains(4));
  EXPECT_THAT(far.lines, Not(Contains(5)));
  EXPECT_THAT(program.on("31337 abc\n").lines, Contains(5));
  EXPECT_THAT(program.tracer.lines(), IsSupersetOf({4, 5, 6}));
  EXPECT_THAT(program.on("1 abc\n").lines, Contains(4));
  EXPECT_THAT(program.on("2 abc\n").lines, Contains(4));
  EXPECT_FALSE(program.tracer.trace("3 abc\n"));
}

constexpr const char* kTracedPython = R"(from __future__ import annotations
import os
n, word = input().split(); n = int(n)
if n == 31337:
    print('rare')
if word == 'magic': exit()
if n == 1: 1 / 0
if n == 2: os._exit(0)
while n == 3: pass
)";

TEST(ProgramTracer, Python) {
  expect_full_feedback(Traced("a.py", kTracedPython));
  EXPECT_EQ(Traced("a.py", kTracedPython).on("7 x").coverage,
            Traced("a.py", kTracedPython, "", false).on("7 x").coverage);
}

TEST(ProgramTracer, PyPy) {
  const Traced program("a.py", kTracedPython, "pypy");
  for (const LanguageStatus& language : program.bench.toolchain.languages()) {
    if (language.name == "pypy" && !language.fault.empty()) GTEST_SKIP() << language.fault;
  }
  expect_full_feedback(program);
}

TEST(ProgramTracer, C) {
  expect_full_feedback(Traced("a.c", R"(#include <stdio.h>
int strcmp(const char*, const char*); void _exit(int);
int main() { int n; char word[9]; scanf("%d %s", &n, word);
  if (n == 31337)
    puts("rare");
  if (!strcmp(word, "magic")) return 0;
  if (n == 1) *(volatile int*)0 = 0;
  if (n == 2) _exit(0);
  while (n == 3) {}
})"));
}

TEST(ProgramTracer, Cpp) {
  const Traced program("a.cpp", R"(#include <iostream>
#include <unistd.h>
int main() { long long n; std::string word; std::cin >> n >> word;
  if (n == 31337)
    std::cout << "rare";
  if (word == "magic") return 0;
  if (n == 1) throw 1;
  if (n == 2) _exit(0);
  while (n == 3) {}
}
)");
  expect_full_feedback(program);
  EXPECT_THAT(program.tracer.lines(), ElementsAre(3, 4, 5, 6, 7, 8, 9));
}

TEST(ProgramTracer, KeepsThePythonProgramsMeaning) {
  const Traced program("a.py", R"(import sys, threading
len = min = type = 0
def deep(n):
    """Doc."""
    return n and 1 + deep(n - 1)
def main():
    items = iter([1, 5, 9])
    assert 0 < next(items) < 2 and next(items) == 5 and 1 < 2 <= 2 != 3
    assert [x for x in range(4) if x not in (1, 2)] == [0, 3] and 10**30 > 1.5
    assert deep(3000) == 3000
    print('reached')
sys.setrecursionlimit(3010)
threading.Thread(target=main).start()
)");
  EXPECT_THAT(program.on("").lines, ElementsAre(1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13));
}

TEST(ProgramTracer, SeesEachWayOfAPythonCondition) {
  const Traced program("a.py", R"(n = int(input())
if n == 7: print(1)
if n > 0 and not n == 7: print(2)
print(3 if n == 7 else 4)
print([x for x in [n] if x == 7])
while n == 7: break
while True: break
if __name__ == '__main__': assert n >= 0
)");
  EXPECT_THAT(program.one_way_lines({"0", "1"}), ElementsAre(2, 3, 4, 5, 6));
  EXPECT_THAT(program.one_way_lines({"0", "1", "7"}), IsEmpty());
}

TEST(ProgramTracer, SeesEachWayOfACOrCppCondition) {
  for (const char* name : {"a.c", "a.cpp"}) {
    const Traced program(name, R"(#include <stdio.h>
int main() { int n; scanf("%d", &n); int seven = n == 7;
  if (n == 7) puts("a");
  if (n > 0 && !seven) puts("b");
  puts(seven ? "c" : "d");
  for (int i = 6; i < n; i++) puts("e");
  if (n / 2.0 == 3.5) puts("f");
  if (!n) puts("g"); else if (seven) puts("h");
  while (seven) seven = 0;
  for (int i = 0; i < 2; i++) { if (n == 7) continue; puts("i"); }
	if(n==7)return 0;
})");
    EXPECT_THAT(program.one_way_lines({"0", "1"}), ElementsAre(3, 4, 5, 6, 7, 8, 9, 10, 11))
        << name;
    EXPECT_THAT(program.one_way_lines({"0", "1", "7"}), IsEmpty()) << name;
  }
}

TEST(ProgramTracer, SeesNoBranchThatTheCompilerMade) {
  const Traced program("a.cpp", R"(#include <assert.h>
#include <stdio.h>
struct Held { int n = 0; ~Held() { puts("gone"); } } global;
template <class T> void sign(T x) { if (x > 0) puts("+"); }
#define TWICE(i) for (int i = 0; i < 2 && i < 9; i++)
int main() { unsigned long n; scanf("%lu", &n);
  static bool once = n < 5;
  delete[] new Held[2];
  delete new Held;
  sign(1), sign(-1.0);
  assert(n < 9);
  if (n < 0.5) puts("small");
  TWICE(i) puts("again");
  try { if (n > 0 && Held().n + (n == 2 ? throw 1 : n) == 1) puts("one"); } catch (int) {}
})");
  EXPECT_THAT(program.one_way_lines({"1"}), ElementsAre(12, 14));
  EXPECT_THAT(program.one_way_lines({"0", "1", "2", "3"}), IsEmpty());
}

TEST(ProgramTracer, GivesOnlyConstantsForWhatItCannotBuild) {
  for (const char* name : {"a.js", "a.c", "a.py"}) {
    const Traced program(name, "f(4242");
    EXPECT_FALSE(program.tracer.trace(""));
    EXPECT_THAT(program.tracer.lines(), IsEmpty());
    EXPECT_THAT(program.tracer.constants().numbers, ElementsAre(4242));
  }
}

TEST(TraceFile, IsNotTrusted) {
  const std::vector<TraceSite> sites = read_sites("block 1\nequality\n");
  const int64_t complete = 1;
  const std::string header(reinterpret_cast<const char*>(&complete), sizeof complete);
  EXPECT_FALSE(read_trace(header + "short", sites));
  const Trace noise = read_trace(header + std::string(1 << 20, '\xff'), sites).value();
  EXPECT_THAT(noise.lines, ElementsAre(1));
  EXPECT_THAT(noise.hints.words, IsEmpty());
}

}  // namespace
}  // namespace grader::program
