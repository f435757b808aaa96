#include "grader/oracle/oracle.h"

#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "tests/support/lambda_toolchain.h"

namespace grader::oracle {
namespace {

using Call = const sandbox::Invocation&;
using enum Solution::Outcome;

class OracleTest : public testing::Test {
 protected:
  OracleTest() {
    spec.stored = {{"three", "secret", tools.save("3.in", "3\n"), tools.save("3.ans", "6\n")}};
  }

  LambdaToolchain tools;
  ProblemSpec spec;
  const program::Source doubles = tools.add_function("doubles", [](int n) { return 2 * n; });
  const program::Source squares = tools.add_function("squares", [](int n) { return n * n; });
};

TEST_F(OracleTest, TheFirstOfTheJuryToPassTheStoredCasesAnswers) {
  spec.jury = {{squares}, {doubles}};
  const Oracle oracle(spec, tools);
  EXPECT_EQ(oracle.solve("5\n", Asker::kSuite).text, "10\n");
  EXPECT_EQ(oracle.jury_faults(), "squares.py fails on three.ans\n");
}

TEST_F(OracleTest, AJuryThatFailsAnswersNothing) {
  spec.jury = {{squares}};
  EXPECT_EQ(Oracle(spec, tools).solve("5\n", Asker::kSuite).outcome, kFailed);
}

TEST_F(OracleTest, StoredAnswersSolveNoNewInput) {
  spec.info.has_reference = false;
  EXPECT_THROW(Oracle(spec, tools).solve("5\n", Asker::kSuite), UsageError);
}

TEST_F(OracleTest, AnotherReferenceDisputesOnlyWhereItDiffers) {
  spec.reference = doubles;
  spec.other_references = {squares};
  const Oracle oracle(spec, tools);
  EXPECT_FALSE(oracle.disputes({.input = "2\n"}, "4\n"));
  EXPECT_TRUE(oracle.disputes({.input = "5\n"}, "10\n"));
}

TEST_F(OracleTest, AMinimisersSlowInputIsInvalidUntilAValidOneWasSlow) {
  spec.reference = tools.add("slow", [](Call call) {
    sandbox::Run run = LambdaToolchain::ends(0, "1\n");
    if (call.input.size() > 2) run.ending = sandbox::Run::Ending::kCpuLimit;
    return run;
  });
  const Oracle oracle(spec, tools);
  EXPECT_EQ(oracle.solve("100\n", Asker::kMinimiser).outcome, kFailed);
  EXPECT_EQ(oracle.solve("1\n", Asker::kSuite).outcome, kAnswered);
  EXPECT_EQ(oracle.solve("1000\n", Asker::kSuite).outcome, kOverLimit);
  EXPECT_EQ(oracle.solve("100\n", Asker::kMinimiser).outcome, kOverLimit);
  EXPECT_EQ(oracle.reference()->reach(), "1\n");
}

TEST_F(OracleTest, OnlyAStoredCaseIsCheckedByItsOwnRules) {
  spec.stored[0].rules.checker_arguments = {"float_tolerance", "0.1"};
  const Oracle oracle(spec, tools);
  EXPECT_TRUE(oracle.check(spec.stored[0].read(), "6\n", "6.01\n").accepted);
  EXPECT_FALSE(oracle.check({.name = "three", .input = "3\n"}, "6\n", "6.01\n").accepted);
}

TEST_F(OracleTest, ACheckerThatGivesNoVerdictIsTheProblemsFault) {
  spec.checkers = {tools.add("checker", [](Call call) {
    return LambdaToolchain::ends(std::stoi(std::string(call.input)));
  })};
  const Oracle oracle(spec, tools);
  EXPECT_TRUE(oracle.check({}, "6\n", "42").accepted);
  EXPECT_EQ(oracle.check({}, "6\n", "43").kind, "rejected");
  EXPECT_THROW(oracle.check({}, "6\n", "0"), HarnessError);
}

}  // namespace
}  // namespace grader::oracle
