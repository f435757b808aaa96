#include <gmock/gmock.h>

#include "grader/source/syntax/code.h"

namespace grader::source {
namespace {

TEST(Syntax, GivesTypesAndConstantsWithoutAnyEdit) {
  const Outline outline(
      "int unused() { return 7; }\nlong a[200000 + 5];\nint main() { return a[0]; }\n",
      Dialect::kC);
  const Code code(outline);
  const size_t use = code.mentions_of("a").back();
  EXPECT_EQ(code.variable_at(use)->type, (Type{Type::kLong, 1}));
  EXPECT_FALSE(code.introduces(use));
  EXPECT_TRUE(code.introduces(code.mentions_of("a").front()));
  std::vector<double> constants;
  for (const Expression& e : code.editable()) {
    if (const auto value = constant_value(code, e)) constants.push_back(*value);
  }
  EXPECT_THAT(constants, testing::ElementsAre(200'000, 5, 200'005, 0));
}

}  // namespace
}  // namespace grader::source
