#include "grader/outside/token_checker.h"

#include <gtest/gtest.h>

#include "grader/base/error.h"

namespace grader::outside {
namespace {

std::string kind(const std::vector<std::string>& flags, const char* answer, const char* output) {
  const Ruling ruling = TokenChecker::from_flags(flags).check(answer, output);
  return ruling.accepted ? "accepted" : ruling.kind;
}

TEST(TokenChecker, IgnoresCaseAndSpaceUnlessAsked) {
  EXPECT_EQ(kind({}, "Yes 1\n", " yes\r\n\v1"), "accepted");
  EXPECT_EQ(kind({"case_sensitive"}, "Yes", "yes"), "wrong-value");
  EXPECT_EQ(kind({"space_change_sensitive"}, "a b\n", "A B\n"), "accepted");
  EXPECT_EQ(kind({"space_change_sensitive"}, "a b\n", "a b"), "spacing");
  EXPECT_EQ(kind({}, "1 2", "1"), "too-short");
  EXPECT_EQ(kind({}, "1", "1 2"), "too-long");
}

TEST(TokenChecker, ComparesNumbersOnlyWithATolerance) {
  EXPECT_EQ(kind({}, "1", "1.0"), "wrong-value");
  EXPECT_EQ(kind({"float_tolerance", "0"}, "200", "+2.0e2"), "accepted");
  EXPECT_EQ(kind({"float_absolute_tolerance", "0.1"}, "100", "101"), "wrong-value");
  EXPECT_EQ(kind({"float_relative_tolerance", "0.1"}, "100", "101"), "accepted");
  EXPECT_EQ(kind({"float_relative_tolerance", "0.1"}, "0", "0.01"), "wrong-value");
  EXPECT_EQ(kind({"float_tolerance", "0.1"}, "0 100", ".01 101"), "accepted");
  EXPECT_EQ(kind({"float_tolerance", "0.1"}, "1", "nan"), "wrong-value");
}

TEST(TokenChecker, RefusesBadFlags) {
  EXPECT_THROW(TokenChecker::from_flags({"float_tolerance"}), UsageError);
  EXPECT_THROW(TokenChecker::from_flags({"casesensitive"}), UsageError);
}

}  // namespace
}  // namespace grader::outside
