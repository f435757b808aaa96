// Reading an input by its description.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>

#include "tests/input/descriptions.h"
#include "tests/input/random_inputs.h"

namespace grader::input {
namespace {

using testing::HasSubstr;

RC_GTEST_PROP(Reader, DamagedInputIsValidOrRefusedWithItsLine, ()) {
  const Description description = described(*rc::gen::elementOf(kDescriptions));
  const std::string message = complaint([&] {
    const Record record = read_record(description, damaged(any_input(description, 5)), "in");
    RC_ASSERT(write_if_valid(description, record).has_value());
  });
  RC_ASSERT(message.empty() || message.starts_with("in:"));
}

TEST(Reader, NamesThePlaceAndTheCause) {
  EXPECT_EQ(fault_in(described(kArray), "3\n1 2"),
            "in:2:1: a: expected 3 values on this line, not 2");
  EXPECT_EQ(fault_in(described(kArray), "1\n1 2"), "in:2:3: the line should end here, after a");
  EXPECT_EQ(fault_in(described(kQueries), "2 1\n0 0\n2 1"),
            "in:3:3: r: expected a whole number from 2 to 2, not '1'");
  EXPECT_EQ(fault_in(described(kTree), "3\n1 2\n2 1"), "in:3:1: t: this edge is given twice");
  EXPECT_THAT(fault_in(described(kTree), "4\n1 2\n2 3\n3 1"), HasSubstr("do not connect"));
  EXPECT_EQ(fault_in(described(kBoard), "3 5\n#####\n#ROB.\n#####"),
            "in:3:5: b: the border must be '#', not '.'");
  EXPECT_THAT(fault_in(described(kBoard), "3 5\n#####\n#RRB#\n#####"),
              HasSubstr("exactly 1 of 'R', not 2"));
  EXPECT_THAT(fault_in(described(kDescriptions[10]), "2 2\n1 2\n2 1"), HasSubstr("a cycle"));
  EXPECT_THAT(fault_in(described("- c: {repeat: 2, total: {n: 5}, lines: [n: 1..5]}"), "3\n3"),
              HasSubstr("total is over 5"));
}

TEST(Reader, NamesTheRuleThatIsBroken) {
  const std::vector<std::array<std::string, 3>> faults = {
      {"- a b: 1..9\n- require: a < b", "3 2", "in:1:3: require: 'a < b' does not hold"},
      {"- r: {repeat: 1..9, until: 0, lines: [a: 0..9]}", "00\n0", "the terminator exactly"},
      {"- t: {tree: 2, ordered: true}", "2 1", "the smaller node comes first"},
      {"- a: 1..9 step 2", "4", "from 1 to 9 in steps of 2"},
      {"- r: {repeat: 1..9, until: 0 0, lines: [a b: 0..9]}", "1 2", "expected '0 0' to end it"},
      {"- r: {repeat: 1..9, until: 0 0, lines: [a b: 0..9]}", "0 0", "at least 1 repetitions"},
      {"- r: {repeat: 2, distinct: [x, y], lines: [x y: 1..9]}", "1 2\n3 2", "'y' appears twice"},
      {"- r: {repeat: 2, descending: x, lines: [x: 1..9]}", "1\n2", "'x' is out of order"},
      {"- a: {array: 2, of: 1..9, descending: true}", "1 2", "'2' is out of order"},
      {"- o: {either: [{k: 1}, {k: 2, x: 1..5}]}", "2 6", "in:1:3: x: expected"},
      {"- o: {either: [{k: 1}, {k: 2, x: 1..5}]}", "3", "none of its forms"},
      {"- g: {grid: 2 x 2, of: 0..9, symmetric: true}", "1 2\n3 1", "symmetry needs '2'"},
      {"- g: {grid: 2 x 2, of: 0..9, distinct: true}", "1 2\n3 1", "'1' appears twice"},
      {"- r: {repeat: 2, index: i, lines: [p: 1..i]}", "1\n3",
       "in:2:1: p: expected a whole number from 1 to 2"},
      {"- t: {tree: 2, with: {c: 1..9, d: 0..c}}", "1 2 3 4",
       "in:1:7: d: expected a whole number from 0 to 3"},
      {"- t: {tree: 3, with: {c: 1..9}}", "1 2\n2 3 4", "c: expected"},
      {"- t: {tree: 2, with: {c: 1..9}}", "1 2 3 4", "the line should end here"},
      {"- s: {string: 1..9, alphabet: '()[]', balanced: true}", "([)]",
       "in:1:1: s: its brackets do not match"},
      {"- s: {string: 1..9, alphabet: '()', balanced: true}", "())", "its brackets do not match"},
      {"- a: {big: 1..10^20-1}", "100000000000000000000", "a whole number in 1..10^20-1"},
      {"- r: {repeat: 2, total: {s: 3}, lines: [s: {string: 1..3, alphabet: a}]}", "aa\naa",
       "total is over 3"}};
  for (const auto& [lines, input, cause] : faults)
    EXPECT_THAT(fault_in(described(lines), input), HasSubstr(cause));
}

TEST(Reader, TellsTheDiagonalFromTheBorderAtAnyWidth) {
  const std::string cells = ", of: 1..9, border: 1, diagonal: 0}";
  EXPECT_EQ(fault_in(described("- g: {grid: 1 x 2^63-1" + cells), "5"),
            "in:1:1: g: the diagonal must be '0', not '5'");
  EXPECT_EQ(fault_in(described("- g: {grid: 3 x 1" + cells), "0\n1\n5"),
            "in:3:1: g: the border must be '1', not '5'");
}

}  // namespace
}  // namespace grader::input
