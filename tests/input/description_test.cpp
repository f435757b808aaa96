// Parsing a description.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "grader/input/generate.h"
#include "tests/input/descriptions.h"
#include "tests/input/random_inputs.h"

namespace grader::input {
namespace {

using testing::HasSubstr;

RC_GTEST_PROP(Parser, DamagedDescriptionWorksOrIsRefusedWithItsLine, ()) {
  const std::string message = complaint([] {
    const Description description = described(damaged(*rc::gen::elementOf(kDescriptions)));
    RC_ASSERT(fault_in(description, generate_input(description, {2}, 1)).empty());
  });
  RC_ASSERT(message.empty() || message.starts_with("input.yaml:"));
}

TEST(Parser, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"- n: 1-100", "input.yaml:2:3: n: expected a range such as 1..100"},
      {"- n: 1..100,000", "without commas"},
      {"- n: 9..1", "lower end comes first"},
      {"- n: 1..10^19", "does not fit in 64 bits"},
      {"- n: [1, 9]", "write a range as 1..100"},
      {"- n:1..9", "space after the colon"},
      {"- len: 1..9\n- a: {array: ln, of: 1..9}", "input.yaml:3:7: array: in 'ln'"},
      {"- len: 1..9\n- a: {array: lem, of: 1..9}", "did you mean 'len'?"},
      {"- a: {aray: 3, of: 1..9}", "did you mean 'array'?"},
      {"- a: {array: 3, of: 1..9, distinc: true}", "did you mean 'distinct'?"},
      {"- g:\n    grid: 2 x 2\n    alphabet: #.", "put quotes round"},
      {"- n: 1..9\n  t: {tree: n}", "a dash of its own"},
      {"- n: 1..9\n- n: 1..9", "an earlier number has this name"},
      {"- n: 1..9\nformat: 2", "newer format"},
      {"- n: 1..9\n- require: n = 2", "write == to compare"},
      {"- n: 1..9\n- require: n % 2", "expected a condition"},
      {"- n: 1..9\n- require: prim(n)", "did you mean 'prime'?"},
      {"- a: {array: 2, of: 1..9}\n- require: a > 1", "not a list"},
      {"- w: {one_of: [add]}\n- require: w == 'ad'", "no earlier value can be 'ad'"},
      {"- r: {repeat: 2, distinct: z, lines: [x: 1..9]}", "no value named 'z'"},
      {"- r: {repeat: 2, distinct: x, lines: [x: 1]}", "too few distinct values"},
      {"- r: {repeat: 2, index: 1i, lines: [x: 1..9]}", "starts with a letter"},
      {"- r: {repeat: 2, index: [i], lines: [x: 1..9]}", "input.yaml:2:"},
      {"- i: 1..9\n- r: {repeat: 2, index: i, lines: [x: 1..9]}", "an earlier number has"},
      {"- r: {repeat: 2, index: i, lines: [x: 1..9]}\n- y: 1..i", "input.yaml:3:3: y:"},
      {"- t: {tree: 3, with: 1..9}", "the single values that end an edge's line"},
      {"- t: {tree: 3, with: {a: {array: 2, of: 1..9}}}", "the single values that end"},
      {"- t: {tree: 3, parents: true, with: {c: 1..9}}", "a list of parents has no weights"},
      {"- s: {string: 4, alphabet: 'a(]', balanced: true}", "no pair of brackets"},
      {"- s: {string: 4, alphabet: '()', balanced: true, sorted: true}", "with no other option"},
      {"- s: {string: 3, alphabet: '()', balanced: true}", "no input could be generated"},
      {"- n: 1..9\n- require: n > 9",
       "input.yaml:3:3: require: no input could be generated, "
       "because nothing was found that meets 'n > 9'"},
      {"- n: 1..3\n- k: 5..n", "input.yaml:3:3: k: no input could be generated"}};
  for (const auto& [lines, cause] : mistakes)
    EXPECT_THAT(complaint([text = lines] { generate_input(described(text), {}, 1); }),
                HasSubstr(cause));
}

TEST(Parser, DoesArithmetic) {
  const auto value = [](const char* text) {
    const Description description = described(fmt::format("- n: 7\n- x: -2^63..{}", text));
    return read_record(description, "7\n-9999", "in")[1].range.high;
  };
  EXPECT_EQ(value("-2^2 + 2e5 - 1_000"), 198'996);
  EXPECT_EQ(value("n*(n-1)/2 - n - 1"), 13);
  EXPECT_EQ(value("min(n, 9, max(2, 3))"), 3);
  EXPECT_EQ(value("−2×10**3"), -2000);
  EXPECT_EQ(value("-n/2"), -4);
  EXPECT_EQ(value("n^99"), INT64_MAX);
}

TEST(Parser, NewKeywordsAreStillGoodNames) {
  EXPECT_EQ(fault_in(described("- require text step not: 1..9\n- require2: step..not + step\n"
                               "- len: {array: 1, of: 1..9}\n- len: 1..text"),
                     "1 2 3 4\n7\n1\n2"),
            "");
  EXPECT_EQ(fault_in(described("- require: 1..9"), "3"), "");
}

TEST(Parser, RefusesNamesThatMultiplyBeyondTheLimit) {
  std::string parts = "x";
  for (int depth = 0; depth < 4; ++depth)
    parts.insert(0, "a a a a a a a a: {parts: [").append("]}");
  EXPECT_THAT(complaint([&] { described("- " + parts); }), HasSubstr("at most 2,000 named values"));
}

TEST(Parser, TakesAStepAndAWidthOnceEachInEitherOrder) {
  for (const std::string options : {"step 5 width 3", "width 3 step 5"}) {
    const Description description = described("- x: 0..9 " + options);
    EXPECT_EQ(generate_input(description, {0, Pattern::kHighest}, 1), "005\n");
  }
  EXPECT_THAT(complaint([] { described("- x: 0..9 step 1 width 2 step 3"); }),
              HasSubstr("the step is given twice"));
}

}  // namespace
}  // namespace grader::input
