#include "grader/source/profile.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace grader::source {
namespace {

constexpr const char* kTwoLoops =
    "n = int(input())\nfor i in range(n):\n    print(i)\nfor i in range(n):\n    n += i\n";

std::string samples_at(int line, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += "\036at 1 " + std::to_string(line) + "\n";
  return text;
}

TEST(Profile, NamesTheBusyLoopAndItsShare) {
  const Outline outline(kTwoLoops, Dialect::kPython);
  const Profile profile =
      read_profile(outline, samples_at(3, 2) + "the program's own\n" + samples_at(5, 18)).value();
  EXPECT_THAT(profile.lines, testing::ElementsAre(4, 5));
  EXPECT_DOUBLE_EQ(profile.share, 0.9);
  EXPECT_DOUBLE_EQ(profile.input_output_share, 0.1);
}

TEST(Profile, SaysNothingFromAFewSamples) {
  EXPECT_FALSE(read_profile(Outline(kTwoLoops, Dialect::kPython), samples_at(5, 3)));
}

RC_GTEST_PROP(Profile, NamesOnlyLinesOfTheSource, (const std::vector<int>& lines)) {
  std::string errors = *rc::gen::arbitrary<std::string>();
  for (const int line : lines) errors += samples_at(line % 9, 4);
  const auto profile = read_profile(Outline(kTwoLoops, Dialect::kPython), errors);
  for (const int line : profile.value_or(Profile()).lines) RC_ASSERT(1 <= line && line <= 5);
}

}  // namespace
}  // namespace grader::source
