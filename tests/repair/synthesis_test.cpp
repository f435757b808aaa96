#include "grader/repair/synthesis.h"

#include <gmock/gmock.h>

#include <functional>

namespace grader::repair {
namespace {

// Of a program that holds a and b, and prints their sum.
std::vector<SpecialCase> cases_for(const std::function<std::string(int64_t, int64_t)>& answer) {
  std::vector<Observation> seen;
  for (int64_t a = 1; a <= 9; ++a) {
    for (int64_t b = 1; b <= 9; ++b)
      seen.push_back({{a, b}, answer(a, b), answer(a, b) != std::to_string(a + b)});
  }
  return special_cases({"a", "b"}, seen, source::language_of(source::Dialect::kCpp));
}

TEST(SpecialCases, SeparateTheFailuresAndGiveTheirAnswer) {
  const auto found = cases_for([](int a, int b) { return a == b ? "No" : std::to_string(a + b); });
  ASSERT_FALSE(found.empty());
  EXPECT_THAT(found[0].test, testing::AnyOf("a == b", "b == a"));
  EXPECT_EQ(found[0].answer, "No");
  EXPECT_TRUE(found[0].is_text);
}

TEST(SpecialCases, BuildTheAnswerFromTheNames) {
  const auto found = cases_for([](int a, int b) { return std::to_string(a == 1 ? b : a + b); });
  ASSERT_FALSE(found.empty());
  EXPECT_EQ(found[0].answer, "b");
}

TEST(SpecialCases, CompareAnInfinityOnlyWithAnInfinity) {
  std::vector<Observation> seen;
  for (int64_t n = 2; n <= 9; ++n) {
    seen.push_back({{n - 1, n}, std::to_string(n - 1), false});
    seen.push_back({{2'147'483'647, n}, "-1", true});
  }
  const auto found =
      special_cases({"steps", "n"}, seen, source::language_of(source::Dialect::kCpp));
  ASSERT_FALSE(found.empty());
  for (const SpecialCase& each : found) EXPECT_EQ(each.test, "steps > 1000000000LL");
}

TEST(SpecialCases, NeverCopyOneInputsAnswer) {
  EXPECT_THAT(
      cases_for([](int a, int b) { return std::to_string(a == 7 && b == 5 ? 48'271 : a + b); }),
      testing::IsEmpty());
}

}  // namespace
}  // namespace grader::repair
