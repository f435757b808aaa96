#include <gmock/gmock.h>

#include "grader/inputs/inputs.h"
#include "tests/support/lambda_toolchain.h"

namespace grader::inputs {
namespace {

class LadderSearchTest : public testing::Test {
 protected:
  void add_samples(const std::vector<std::string>& texts) {
    spec.infers_inputs = true;
    for (const std::string& text : texts) {
      const std::string name = std::to_string(spec.stored.size());
      spec.stored.push_back({name, kSampleGroup, tools.save(name + ".in", text)});
    }
  }

  static std::vector<std::string> searched(const Inputs& inputs, size_t most) {
    const auto source = inputs.search({.answered = [](Case test) { return test; }}, 1);
    std::vector<std::string> made;
    while (made.size() < most) {
      const PendingCase pending = source->next();
      if (!pending) break;
      made.push_back(pending().value().input);
    }
    return made;
  }

  LambdaToolchain tools;
  ProblemSpec spec;
};

TEST_F(LadderSearchTest, NeverGivesAnInputTwiceAndEnds) {
  add_samples({"5\n", "7\n"});
  EXPECT_THAT(
      searched(Inputs(spec, tools, nullptr), 100),
      testing::UnorderedElementsAre("1\n", "2\n", "3\n", "4\n", "6\n", "8\n", "9\n", "10\n"));
}

TEST_F(LadderSearchTest, StartsWithTheTightestAndSoonReachesTheWidest) {
  add_samples({"3\n20 31 47\n", "2\n60 90\n"});
  const Inputs inputs(spec, tools, nullptr);
  const std::vector<std::string> made = searched(inputs, 20);
  EXPECT_EQ(made, searched(inputs, 20));
  EXPECT_EQ(inputs.voucher({.input = made.front()}), Voucher::kGuess);
  EXPECT_THAT(made, testing::Contains("1\n1\n"));
  EXPECT_EQ(inputs.looseness({.input = "1\n1\n"}), 2);
  EXPECT_EQ(inputs.voucher({.input = "1\n1\n"}), Voucher::kGuessBeyondSamples);
  EXPECT_EQ(inputs.named_sizes("2\n1 1\n"), "n = 2");
}

TEST_F(LadderSearchTest, AValidatorThatRejectsAllRetiresTheRungsAndNeverThrows) {
  add_samples({"3\n20 31 47\n"});
  spec.validators = {{"", tools.add("none", [](const sandbox::Invocation&) {
                        return LambdaToolchain::ends(43);
                      })}};
  EXPECT_THAT(searched(Inputs(spec, tools, nullptr), 10), testing::IsEmpty());
}

TEST_F(LadderSearchTest, AReaderOfNumbersIgnoresPadding) {
  const auto says_numbers = [&](const std::string& name, auto read) {
    const auto body = [read](const sandbox::Invocation& call) {
      return LambdaToolchain::ends(0, read(std::string(call.input.substr(2))));
    };
    const OutsideProgram reference("reference", tools.add(name, body), tools);
    return SecondLook(spec, reference).reads_as_numbers({{"3\n101\n", 2}});
  };
  EXPECT_TRUE(says_numbers("number", [](auto word) { return std::to_string(std::stoi(word)); }));
  EXPECT_FALSE(says_numbers("text", [](auto word) { return word.substr(0, 1); }));
}

}  // namespace
}  // namespace grader::inputs
