// What the expressions of a `require` line mean.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/input/descriptions.h"

namespace grader::input {
namespace {

using testing::HasSubstr;

TEST(Conditions, MeanWhatTheManualSays) {
  const std::string lines =
      "- a: {array: 3, of: -9..9}\n- s t: {string: 3, alphabet: a-z0-9}\n"
      "- w: {one_of: [add, 12]}\n- g: {grid: 2 x 2, alphabet: '.#'}\n"
      "- p: {repeat: 2, lines: [x: 0.0..9.9]}\n- e: {tree: 2, weights: 1..9}\n"
      "- b c: {big: 0..10^30}\n- require: ";
  const std::string input = "4 -6 4\nab7 abc\nadd\n.#\n..\n1.5\n2\n2 1 7\n9 10\n";
  for (const std::string truth : {"1 < a[1] <= 4 != 5",
                                  "a[2] % 4 == 2",
                                  "a[0] == 0 and a[4] == 0",
                                  "2 > 3 or not 2 >= 3",
                                  "len(a) + sum(a) == 5",
                                  "min(a) * max(a) == -24",
                                  "gcd(a) == 2",
                                  "count(a, 4) == 2",
                                  "not distinct(a) and distinct(s)",
                                  "distinct(1, 2, a[1])",
                                  "abs(a[2]) == popcount(63)",
                                  "prime(10^18 + 3) and not prime(3215031751) and not prime(1)",
                                  "s[3] == 7",
                                  "s != t and t == 'abc'",
                                  "w == 'add' and w != 12",
                                  "g[1][2] == '#' and g[1][3] == 0",
                                  "sum(p.x) == 35 and len(p) == 2",
                                  "e.u[1] - e.v[1] + e.w[1] == 8",
                                  "b < c",
                                  "sum(a[i] * i for i in 1..3) == 4",
                                  "count(x > 0 for x in a) == 2",
                                  "all(any(x == y for y in a) for x in a)"}) {
    EXPECT_EQ(fault_in(described(fmt::format("{}\"{}\"", lines, truth)), input), "");
    EXPECT_THAT(fault_in(described(fmt::format("{}\"not ({})\"", lines, truth)), input),
                HasSubstr("require: 'not (" + truth + ")' does not hold"));
  }
}

}  // namespace
}  // namespace grader::input
