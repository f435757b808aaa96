#include "grader/source/edits.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <optional>

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::source {
namespace {

// A source and its edits.
class Edited {
 public:
  Edited(Dialect dialect, const std::string& text, const std::vector<Symptom>& symptoms = {})
      : text_(text), edits_(small_edits(Outline(text, dialect), symptoms)) {}

  // The edit that turns every `from` into `to`, and changes nothing else.
  std::optional<Edit> edit(std::string_view from, std::string_view to) const {
    EXPECT_THAT(text_, testing::HasSubstr(std::string(from)));
    const std::string wanted = with_replaced(text_, from, to);
    for (const Edit& each : edits_) {
      if (applied(text_, each.parts) == wanted) return each;
    }
    return std::nullopt;
  }
  bool ever_writes(std::string_view words) const {
    return std::ranges::any_of(edits_, [&](const Edit& each) {
      return applied(text_, each.parts).find(words) != std::string::npos;
    });
  }
  bool ever_changes(std::string_view words) const {
    return std::ranges::any_of(edits_, [&](const Edit& each) {
      return applied(text_, each.parts).find(words) == std::string::npos;
    });
  }
  std::string best() const { return applied(text_, edits_.at(0).parts); }

 private:
  std::string text_;
  std::vector<Edit> edits_;
};

std::string in_main(std::string_view body) { return fmt::format("int main() {{\n{}}}\n", body); }

std::string in_java(std::string_view body) {
  return fmt::format("class Main {{\n  public static void main(String[] args) {{\n{}  }}\n}}\n",
                     body);
}

TEST(SmallEdits, BuildExpressionsFromTheNamesInScope) {
  const Edited source(
      Dialect::kPython,
      "h = int(input())\ns = input().split()\nlast = 0\nprint(f'{h + 1} {last}')\n");
  EXPECT_TRUE(source.edit("last = 0", "last = h - 1"));
  EXPECT_TRUE(source.edit("last = 0", "last = len(s)"));
  EXPECT_TRUE(source.edit("{h + 1}", "{h - 1}"));
}

TEST(SmallEdits, UndoAShiftInTwoPlacesAtOnce) {
  EXPECT_TRUE(Edited(Dialect::kPython, "n = int(input())\nk = 2 * n + 1\nprint(k - 1)\n")
                  .edit("2 * n + 1\nprint(k - 1)", "2 * n\nprint(k)"));
}

TEST(SmallEdits, ChangeNestedLoopsAlike) {
  const Edited source(Dialect::kCpp, in_main("int n = 0;\nfor (int k = 0; k < 3; k++) n++;\n"
                                             "for (int i = 0; i < 9; i++)\n"
                                             "  for (int j = 0; j < 9; j++) n += i * j;\n"));
  EXPECT_TRUE(
      source.edit("i = 0; i < 9; i++)\n  for (int j = 0", "i = 1; i < 9; i++)\n  for (int j = 1"));
}

TEST(SmallEdits, KeepTheBestOfValuesWithNoDeclaredType) {
  const Edited source(Dialect::kCpp,
                      in_main("auto [from, to] = first();\nauto [low, high] = next();\n"
                              "if (low <= to) to = high;\n"));
  EXPECT_TRUE(source.edit("to = high", "to = max(to, high)"));
}

TEST(SmallEdits, PreferAnAmpleInfinityToASlightlyLargerOne) {
  const Edited source(Dialect::kPython, "far = 99\nprint(min(far, int(input())))\n");
  EXPECT_LT(source.edit("99", "10**18").value().cost, source.edit("99", "198").value().cost);
}

TEST(SmallEdits, IncludeTheStandardCures) {
  EXPECT_TRUE(Edited(Dialect::kPython, "n = int(input())\nprint(int(n ** 0.5))\n")
                  .ever_writes("print(isqrt(n))"));
  EXPECT_TRUE(Edited(Dialect::kCpp, in_main("  double x = 1;\n  std::cout << x / 3;\n"))
                  .ever_writes("std::cout.precision(12);"));
}

TEST(SmallEdits, ChangeOperatorsConstantsAndVariables) {
  const Edited source(Dialect::kPython,
                      "n, m = map(int, input().split())\nbest = 10**9\n"
                      "for i in range(n):\n    if i < m and i % 2 == 0:\n"
                      "        best = min(best, (m - i) * n + 1)\nprint(best / 2)\n");
  for (const auto& [from, to] :
       std::vector<std::pair<const char*, const char*>>{{"i < m", "i <= m"},
                                                        {" and ", " or "},
                                                        {"== 0", "== 1"},
                                                        {"10**9", "10**18"},
                                                        {"range(n)", "range(n + 1)"},
                                                        {"range(n)", "range(1, n)"},
                                                        {"range(n)", "range(m)"},
                                                        {" + 1", ""},
                                                        {" + 1", " + 2"},
                                                        {"min", "max"},
                                                        {"m - i", "i - m"},
                                                        {"n, m =", "m, n ="},
                                                        {"* n", "* (n - 1)"},
                                                        {"/ 2", "// 2"},
                                                        {"best / 2", "int(best / 2)"},
                                                        {"i < m and ", ""}})
    EXPECT_TRUE(source.edit(from, to)) << from << " to " << to;
  EXPECT_FALSE(source.ever_writes("+ 1 - 1"));
  EXPECT_FALSE(source.ever_writes("+ 0"));
}

TEST(SmallEdits, KeepToTheSpacingOfTheSource) {
  EXPECT_TRUE(Edited(Dialect::kPython, "a=1\nprint(a*a)\n").edit("a*a", "a*a+1"));
}

TEST(SmallEdits, MarkWhatSilencesCode) {
  const Edited source(Dialect::kPython, "a = int(input())\nif a > 3:\n    a = 3\nprint(a)\n");
  EXPECT_TRUE(source.edit("a > 3", "True").value().silences);
  EXPECT_TRUE(source.edit("if a > 3:\n    a = 3\n", "").value().silences);
  EXPECT_FALSE(source.edit("a > 3", "a >= 3").value().silences);
}

TEST(SmallEdits, NeverFitOneInput) {
  const Edited source(Dialect::kPython, "n = int(input())\nif n > 0:\n    print(n * n)\n",
                      {{.input = "37\n", .output = "1369\n", .expected = "4242\n"}});
  EXPECT_FALSE(source.ever_writes("37"));
  EXPECT_FALSE(source.ever_writes("4242"));
  EXPECT_FALSE(source.ever_writes("print(0)"));
}

TEST(SmallEdits, MoveCopyAndIndentStatements) {
  const std::string success = "    if x == 1:\n        print(x)\n        break\n";
  const std::string depth = "    if total > 10:\n        break\n";
  const Edited source(Dialect::kPython, fmt::format("total = 0\nfor x in range(9):\n{}{}"
                                                    "    total += x\n    print(total)\n",
                                                    success, depth));
  EXPECT_TRUE(source.edit(success + depth, depth + success));
  EXPECT_TRUE(source.edit("    print(total)", "print(total)"));
  EXPECT_TRUE(source.edit("(9):\n", "(9):\n    total = 0\n"));
  EXPECT_TRUE(source.edit("10:\n        break", "10:\n        continue"));
}

TEST(SmallEdits, MoveACommentWithItsStatement) {
  EXPECT_TRUE(Edited(Dialect::kPython, "f()  # first\ng()\n")
                  .edit("f()  # first\ng()", "g()\nf()  # first"));
}

TEST(SmallEdits, MoveIntoAndOutOfBraces) {
  const Edited source(Dialect::kC,
                      in_main("  int a = 0;\n  while (a < 9) {\n    a++;\n    f(a);\n  }\n"
                              "  if (a)\n    g(a);\n  h(a);\n"));
  EXPECT_TRUE(source.edit("    f(a);\n  }\n", "  }\n  f(a);\n"));
  EXPECT_TRUE(source.edit("(a)\n    g(a);\n  h(a);\n", "(a) {\n    g(a);\n    h(a);\n  }\n"));
  EXPECT_FALSE(source.ever_writes("main() {\n  while"));
}

TEST(SmallEdits, ChangeEveryCopyAndBothEndsOfARange) {
  const Edited source(Dialect::kPython,
                      "a = int(input()) % 1009\nif 1 < a and 9 > a:\n    print(a * a % 1009)\n");
  EXPECT_TRUE(source.edit("1009", "1010"));
  EXPECT_TRUE(source.edit("1 < a and 9 > a", "1 <= a and 9 >= a"));
}

TEST(SmallEdits, TakeAMissingRemainder) {
  const Edited named(Dialect::kPython,
                     "M = 998244353\ns = 0\nfor i in range(9):\n    s += i\nprint(s)\n");
  EXPECT_TRUE(named.edit("print(s)", "print(s % M)"));
  EXPECT_TRUE(named.edit("s += i", "s = (s + i) % M"));
  const std::string bare = "n = int(input())\nprint(2 ** n)\n";
  EXPECT_FALSE(Edited(Dialect::kPython, bare).ever_writes("1000000007"));
  EXPECT_THAT(Edited(Dialect::kPython, bare, {{"30\n", "1073741824\n", "73741817\n"}}).best(),
              testing::HasSubstr("2 ** n % 1000000007"));
}

TEST(SmallEdits, WidenTypesWithTheirFormatsAndReaders) {
  const std::string narrow =
      "  int a, b[10];\n  scanf(\"%d\", &a);\n  printf(\"%3d\\n\", a * a);\n";
  const Edited c(Dialect::kC, in_main(narrow));
  EXPECT_TRUE(c.edit(
      narrow, "  long long a, b[10];\n  scanf(\"%lld\", &a);\n  printf(\"%3lld\\n\", a * a);\n"));
  EXPECT_TRUE(c.edit("b[10]", "b[100]"));
  const Edited java(Dialect::kJava,
                    in_java("    int n = in.nextInt();\n    long s = n * n + (1 << n);\n"));
  EXPECT_TRUE(java.edit("int n = in.nextInt", "long n = in.nextLong"));
  EXPECT_TRUE(java.edit("n * n", "(long)n * n"));
  EXPECT_TRUE(java.edit("1 <<", "1L <<"));
}

TEST(SmallEdits, MendTheSlipsOfBeginnersInC) {
  const Edited source(Dialect::kC,
                      in_main("  int n, sum;\n  scanf(\"%d,\", n);\n  if (n = 1) sum += n;\n"),
                      {{.crashed = true}});
  EXPECT_TRUE(source.edit("sum;", "sum = 0;"));
  EXPECT_TRUE(source.edit(", n)", ", &n)"));
  EXPECT_TRUE(source.edit("%d,", "%d"));
  EXPECT_TRUE(source.edit("n = 1", "n == 1"));
  EXPECT_TRUE(source.edit("n;\n}", "n;\n  return 0;\n}"));
}

TEST(SmallEdits, MendTheLiteralThatPrintedTheWrongText) {
  const auto best = [](std::string_view line, const char* output, const char* expected) {
    return Edited(Dialect::kC, in_main(line), {{"", output, expected}}).best();
  };
  EXPECT_EQ(best("printf(\"Maximo: %d\", a);", "Maximo: 3", "máximo 3\n"),
            in_main("printf(\"máximo %d\\n\", a);"));
  EXPECT_EQ(best("printf(\"%f\\n\", a);", "2.500000\n", "2.50\n"),
            in_main("printf(\"%.2f\\n\", a);"));
  EXPECT_EQ(best("printf(\"%d:%d\\n\", a, b);", "1:12\n", "01:12\n"),
            in_main("printf(\"%02d:%02d\\n\", a, b);"));
  EXPECT_EQ(best("  printf(\"Number? \");\n  f();\n", "Number? 3\n", "3\n"), in_main("  f();\n"));
}

TEST(SmallEdits, LeaveOutASeparatorAfterTheLastItem) {
  const Edited source(Dialect::kC, in_main("  for (i = 1; i <= n; i++) printf(\"%d \", i);\n"),
                      {{"2\n", "1 2 ", "1 2"}});
  EXPECT_TRUE(source.edit("\"%d \"", "i < n ? \"%d \" : \"%d\""));
}

TEST(SmallEdits, SpellAWordAsTheInputDoes) {
  EXPECT_TRUE(Edited(Dialect::kPython, "ok = input() == 'Lnad'\n", {{.input = "Land\n"}})
                  .edit("Lnad", "Land"));
}

TEST(SmallEdits, LeaveAloneWhatNothingRefersTo) {
  const Edited source(Dialect::kPython,
                      "def unused(a):\n    return helper(a + 1)\ndef helper(a):\n    return a - 2\n"
                      "def used(a):\n    return a * 3\nprint(used(4))\n");
  EXPECT_FALSE(source.ever_changes("helper(a + 1)"));
  EXPECT_FALSE(source.ever_changes("a - 2"));
  EXPECT_TRUE(source.ever_changes("a * 3"));
}

TEST(SmallEdits, AvoidWhatCannotCompile) {
  const Edited source(
      Dialect::kJava,
      in_java("    Map<String, List<Long>> map = f();\n    String word = g();\n"
              "    int count = 0;\n    while (count < 3) {\n      count++;\n"
              "      if (h(count)) {\n        break;\n      }\n    }\n    int late = 1;\n"));
  EXPECT_FALSE(source.ever_changes("Map<String, List<Long>> map"));
  EXPECT_FALSE(source.ever_writes("word < 3"));
  EXPECT_FALSE(source.ever_writes("late < 3"));
  EXPECT_FALSE(source.ever_writes("while (false)"));
  EXPECT_FALSE(source.ever_writes("break;\n        co"));
}

TEST(SmallEdits, StayUtf8WhateverTheRunShowed) {
  const std::string text = "if input() == 'cafe':\n    print('ab')\n";
  const std::string cut_in_a_character = std::string(1998, '\n') + "한";
  for (const Symptom& symptom : {Symptom{.input = "caf\xe9\n"}, Symptom{"", "ab\n", "\xc7\xd1\n"},
                                 Symptom{"", "ab\n", cut_in_a_character}}) {
    const std::vector<Edit> edits = small_edits(Outline(text, Dialect::kPython), {symptom});
    ASSERT_FALSE(edits.empty());
    for (const Edit& edit : edits) ASSERT_PRED1(is_utf8, applied(text, edit.parts));
  }
}

TEST(SmallEdits, DoNotWorkOutASizeBeyond64Bits) {
  const Edited source(Dialect::kC, in_main("  int a[-1e30];\n"));
  EXPECT_TRUE(source.edit("-1e30", "-1e30 + 1"));
  EXPECT_FALSE(source.ever_writes("922337"));
}

}  // namespace
}  // namespace grader::source
