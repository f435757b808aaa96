#include "grader/explain/triage.h"

#include <gmock/gmock.h>

#include "tests/support/lambda_program.h"

namespace grader::explain {
namespace {

// The counterexamples once these words, of which the first fails, have been run.
std::vector<Counterexample> triaged(judge::Runner& program, const std::vector<std::string>& words,
                                    size_t most = 3) {
  const WordProblem problem;
  search::Executor executor(problem, program, {}, [](const search::Progress&) {});
  std::vector<judge::Trial> trials;
  for (const std::string& word : words) {
    trials.push_back({{.input = word}, program.judge({.input = word})});
    executor.log().record(trials.back().test, trials.back().judgement);
  }
  const TriagePlan plan{
      .most_counterexamples = most, .minimise_runs = 500, .minimise_seconds = 1e9};
  Triage triage(executor, plan, trials.front());
  triage.complete(true);
  return triage.result().counterexamples;
}

auto is_input(const std::string& word) { return testing::Field(&Counterexample::input, word); }

judge::Judgement two_bugs(const std::string& word) {
  if (has(word, "cab")) return {.verdict = judge::Verdict::kRE, .kind = "crash"};
  return wrong_if(has(word, "bb"), "value");
}

TEST(Triage, GivesOneCounterexampleForEachWayOfFailing) {
  LambdaProgram program(two_bugs);
  EXPECT_THAT(triaged(program, {"aacaba", "abba", "cbbbc", "ccab"}),
              testing::ElementsAre(is_input("bb"), is_input("cab")));
}

TEST(Triage, AlwaysReportsTheFailureThatGaveTheVerdict) {
  LambdaProgram program(two_bugs);
  EXPECT_THAT(triaged(program, {"aacaba", "bb"}, 1), testing::ElementsAre(is_input("cab")));
}

TEST(Triage, AFailureThatDoesNotRepeatIsFlakyAndNotMinimised) {
  int runs = 0;
  LambdaProgram program([&](const std::string&) { return wrong_if(++runs == 1); });
  const std::vector<Counterexample> found = triaged(program, {"abcabc"});
  ASSERT_THAT(found, testing::ElementsAre(is_input("abcabc")));
  EXPECT_TRUE(found[0].judgement.flaky);
  EXPECT_EQ(found[0].minimal, minimise::Minimality::kBudget);
}

TEST(Triage, AFailureThatOnlyScreeningSeesIsNeverReported) {
  struct MisleadingScreen : LambdaProgram {
    using LambdaProgram::LambdaProgram;
    judge::Judgement screen(const Case& test, double) override {
      return wrong_if(has(test.input, "c"));
    }
  } program([](const std::string& word) { return wrong_if(has(word, "cab")); });
  EXPECT_THAT(triaged(program, {"acab"}), testing::ElementsAre(is_input("cab")));
}

}  // namespace
}  // namespace grader::explain
