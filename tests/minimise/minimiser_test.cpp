#include "grader/minimise/minimiser.h"

#include <gtest/gtest.h>

#include <utility>

#include "tests/support/lambda_program.h"

namespace grader::minimise {
namespace {

class MinimiserTest : public testing::Test {
 protected:
  std::pair<std::string, Minimality> minimised(const LambdaProgram::Behaviour& behaviour,
                                               const std::string& start, uint64_t runs = 1000,
                                               int jobs = 1) {
    LambdaProgram program(behaviour);
    search::Executor executor(problem_, program, {.jobs = jobs}, [](const search::Progress&) {});
    search::Budget budget(runs, 1e9);
    const Target target{.shows = [kind = behaviour(start).kind](const search::LoggedRun& run) {
      return run.kind == kind;
    }};
    const Minimised result = minimise(executor, target, {.input = start}, budget);
    return {result.trail.back().input, result.minimality};
  }

  WordProblem problem_;
};

judge::Judgement fails_on_cab(const std::string& word) { return wrong_if(has(word, "cab")); }

TEST_F(MinimiserTest, ProvesAMinimumForAnyJobs) {
  for (const int jobs : {1, 2, 7})
    EXPECT_EQ(minimised(fails_on_cab, "aabcabccb", 1000, jobs),
              std::pair(std::string("cab"), Minimality::kProven));
}

TEST_F(MinimiserTest, TheProofFindsWhatNoStepReaches) {
  const auto program = [](const std::string& word) {
    return wrong_if(word == "aaaaa" || word == "cb");
  };
  EXPECT_EQ(minimised(program, "aaaaa"), std::pair(std::string("cb"), Minimality::kProven));
}

TEST_F(MinimiserTest, ASmallerInputThatWasNotJudgedSpoilsTheProof) {
  problem_.refused = "bb";
  EXPECT_EQ(minimised(fails_on_cab, "acab").second, Minimality::kLocal);
  problem_.unanswered = std::exchange(problem_.refused, "");
  EXPECT_EQ(minimised(fails_on_cab, "acab").second, Minimality::kLocal);
}

TEST_F(MinimiserTest, ClaimsNothingWhenTheBudgetRunsOut) {
  EXPECT_EQ(minimised(fails_on_cab, "aaaaaaacab", 3),
            std::pair(std::string("aaaacab"), Minimality::kBudget));
}

TEST_F(MinimiserTest, NeverSwapsOneBugForAnother) {
  const auto program = [](const std::string& word) {
    return has(word, "cab") ? wrong_if(true, "deep") : wrong_if(has(word, "a"), "shallow");
  };
  EXPECT_EQ(minimised(program, "aacaba").first, "cab");
}

}  // namespace
}  // namespace grader::minimise
