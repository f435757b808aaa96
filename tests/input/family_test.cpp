// Families of heavy inputs, and the dimensions by which an input is scaled down.

#include "grader/input/family.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "grader/base/text.h"
#include "grader/input/dimensions.h"
#include "grader/input/generate.h"
#include "tests/input/descriptions.h"
#include "tests/input/random_inputs.h"

namespace grader::input {
namespace {

RC_GTEST_PROP(Habit, KeepsValuesWithinTheirBounds, (int64_t one, int64_t other, uint8_t family)) {
  const Interval bounds{std::min(one, other), std::max(one, other)};
  const int64_t length = *rc::gen::inRange<int64_t>(1, 300'000);
  Random random(1);
  const int64_t value =
      Habit(family + 1, 0).value(bounds, *rc::gen::inRange<int64_t>(0, length), length, random);
  RC_ASSERT(bounds.low <= value && value <= bounds.high);
}

TEST(Habit, SomeFamilyHasEachOfTheSettersPatterns) {
  std::set<std::vector<int64_t>> lists;
  for (uint64_t family = 1; family <= 300; ++family) {
    Random random(1);
    std::vector<int64_t> list(8);
    for (int64_t i = 0; i < 8; ++i) list[i] = Habit(family, 0).value({0, 700}, i, 8, random);
    lists.insert(list);
  }
  EXPECT_THAT(lists, testing::IsSupersetOf(
                         std::vector<std::vector<int64_t>>{{700, 700, 700, 700, 700, 700, 700, 700},
                                                           {0, 1, 2, 3, 4, 5, 6, 7},
                                                           {700, 600, 500, 400, 300, 200, 100, 0},
                                                           {0, 0, 0, 0, 700, 700, 700, 700},
                                                           {0, 13, 26, 39, 52, 65, 78, 91},
                                                           {0, 1, 1, 0, 1, 0, 0, 1}}));
}

TEST(Dimensions, NameTheCountsAndScaleAnInputDown) {
  const Description description = described(kArray);
  const ScalableInput input = scalable_input(description, "4\n7 7 7 7\n");
  ASSERT_FALSE(input.dimensions.empty());
  const Dimension& count = input.dimensions[0];
  EXPECT_EQ(std::tuple(count.name, count.value, count.limit, count.is_count),
            std::tuple("n", 4, 100'000, true));
  std::vector<int64_t> values;
  values.reserve(input.dimensions.size());
  for (const Dimension& each : input.dimensions) values.push_back(each.value);
  values[0] = 2;
  EXPECT_EQ(input.at(values), "2\n7 7\n");
}

RC_GTEST_PROP(Dimensions, AScaledInputIsValid, ()) {
  const Description description = described(*rc::gen::elementOf(kDescriptions));
  const ScalableInput input = scalable_input(description, any_input(description, 60));
  std::vector<int64_t> values;
  values.reserve(input.dimensions.size());
  for (const Dimension& each : input.dimensions)
    values.push_back(each.value > 1 ? each.value / *rc::gen::inRange(1, 4) : each.value);
  if (const std::optional<std::string> smaller = input.at(values))
    RC_ASSERT(write_record(description, read_record(description, *smaller, "in")) == *smaller);
}

}  // namespace
}  // namespace grader::input
