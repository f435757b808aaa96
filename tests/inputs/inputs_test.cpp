#include "grader/inputs/inputs.h"

#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "tests/support/lambda_toolchain.h"

namespace grader::inputs {
namespace {

using Call = const sandbox::Invocation&;

class InputsTest : public testing::Test {
 protected:
  void describe() {
    spec.load_description(tools.save("input.yaml", "format: 1\ninput:\n  - n: 1..9\n"));
  }
  // It prints its seed.
  void add_generator() {
    spec.generators = {tools.add(
        "gen", [](Call call) { return LambdaToolchain::ends(0, call.arguments.back()); })};
  }
  void allow_up_to(int most) {
    const auto validator = [most](Call call) {
      return LambdaToolchain::ends(std::stoi(std::string(call.input)) <= most ? 42 : 43);
    };
    spec.validators = {{"", tools.add("validator", validator)}};
  }

  LambdaToolchain tools;
  ProblemSpec spec;
};

TEST_F(InputsTest, TheOriginAloneSaysWhoVouches) {
  describe();
  add_generator();
  spec.stored = {{"one", kSampleGroup, tools.save("1.in", "1\n")}};
  const Inputs inputs(spec, tools, nullptr);
  const auto voucher = [&](const char* name, Origin origin) {
    return inputs.voucher({.name = name, .group = kSavedGroup, .input = "1\n", .origin = origin});
  };
  EXPECT_EQ(voucher("one", Origin::kStored), Voucher::kStored);
  EXPECT_EQ(voucher("one", Origin::kFrozen), Voucher::kStored);
  EXPECT_EQ(voucher("two", Origin::kFrozen), Voucher::kGenerator);
  EXPECT_EQ(voucher("one", Origin::kSearched), Voucher::kGenerator);
  EXPECT_EQ(voucher("one", Origin::kEdited), Voucher::kDescription);
  EXPECT_EQ(voucher("one", Origin::kGiven), Voucher::kUser);
  EXPECT_EQ(inputs.voucher(known_failure({.input = "1\n"})), Voucher::kStored);
  EXPECT_EQ(known_failure(spec.stored[0].read()).origin, Origin::kStored);
}

TEST_F(InputsTest, AValidatorFiltersADescription) {
  describe();
  allow_up_to(3);
  const Inputs inputs(spec, tools, nullptr);
  std::vector<std::string> made;
  for (const Case& test : all_cases(inputs.generated(1))) {
    EXPECT_EQ(test.origin, Origin::kGenerated);
    made.push_back(test.input);
  }
  EXPECT_THAT(made, testing::UnorderedElementsAre("1\n", "2\n", "3\n"));
  EXPECT_EQ(inputs.notes().at(0).id, "validator-filtered");
  EXPECT_EQ(inputs.small_inputs(), nullptr);
}

TEST_F(InputsTest, AGeneratorThatAValidatorRejectsIsTheProblemsFault) {
  add_generator();
  allow_up_to(1);
  const Inputs inputs(spec, tools, nullptr);
  const Suite suite = inputs.generated(1);
  EXPECT_EQ(suite[0].make().value().input, "1\n");
  EXPECT_THROW(suite[1].make(), HarnessError);
}

TEST_F(InputsTest, OnlyWhatCanBeValidatedIsReduced) {
  add_generator();
  EXPECT_THAT(Inputs(spec, tools, nullptr).obstacle_to_reducing().value().english,
              testing::HasSubstr("no validator or input description"));
  allow_up_to(1);
  EXPECT_FALSE(Inputs(spec, tools, nullptr).obstacle_to_reducing());
}

TEST_F(InputsTest, AGuessThatTheReferenceMisreadsIsDoubtedAndCountedOnce) {
  spec.stored = {{"one", kSampleGroup, tools.save("1.in", "5\n")}};
  spec.load_description(
      tools.save("input.yaml", "format: 1\nguessed: true\ninput:\n  - n: 1..9\n"));
  const auto crashes_on_7 = [](Call call) { return LambdaToolchain::ends(call.input[0] == '7'); };
  const OutsideProgram reference("reference", tools.add("ref", crashes_on_7), tools);
  const Inputs inputs(spec, tools, &reference);
  EXPECT_FALSE(inputs.doubt({.input = "6\n"}));
  EXPECT_TRUE(inputs.doubt({.input = "7\n"}));
  EXPECT_TRUE(inputs.doubt({.input = "7\n"}));
  EXPECT_FALSE(inputs.doubt({.input = "7\n", .origin = Origin::kGiven}));
  EXPECT_THAT(inputs.notes().at(0).text.english, testing::EndsWith("sanitizer: 1."));
}

}  // namespace
}  // namespace grader::inputs
