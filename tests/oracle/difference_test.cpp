#include "grader/oracle/difference.h"

#include <gtest/gtest.h>

namespace grader::oracle {
namespace {

TEST(Difference, OtherValuesUnderTheSameVerdictsCouldBeRight) {
  EXPECT_TRUE(could_both_be_right("1 2\n", "2 1\n"));
  EXPECT_TRUE(could_both_be_right("Yes\n1 2\n", "Yes\n3\n"));
  EXPECT_TRUE(could_both_be_right("-1 4\n", "4 -1\n"));
  EXPECT_TRUE(could_both_be_right("-1\n2\n", "-1\n3\n"));
}

TEST(Difference, AnotherVerdictOrSilenceIsNeverRight) {
  EXPECT_FALSE(could_both_be_right("1 2\n", "-1\n"));
  EXPECT_FALSE(could_both_be_right("No\n", "Yes\n1\n"));
  EXPECT_FALSE(could_both_be_right("Case #1: 4\n", "Case #1: IMPOSSIBLE\n"));
  EXPECT_FALSE(could_both_be_right("-1\n2\n", "2\n-1\n"));
  EXPECT_FALSE(could_both_be_right("1\n", " \n"));
  EXPECT_FALSE(could_both_be_right("abc\n", "ABC\n"));
}

TEST(Difference, OnlyDecimalsAreClose) {
  EXPECT_TRUE(has_close_numbers("x 4.000000\n", "x 4\n"));
  EXPECT_TRUE(has_close_numbers("0.333333\n", "0.33\n"));
  EXPECT_FALSE(has_close_numbers("0.5\n", "0.6\n"));
  EXPECT_FALSE(has_close_numbers("1000000000\n", "1000000001\n"));
  EXPECT_FALSE(has_close_numbers("1.0 2.0\n", "1.0\n"));
}

}  // namespace
}  // namespace grader::oracle
