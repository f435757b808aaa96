#include "grader/explain/triage.h"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/described_problem.h"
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

// Its time is a function of the first number, and it adds up what its runs would have taken.
struct TimedProgram : judge::Runner {
  explicit TimedProgram(std::function<double(double)> of_size) : time(std::move(of_size)) {}
  judge::Judgement judge(const Case& test) override { return screen(test, 1); }
  judge::Judgement screen(const Case& test, double limit) override {
    const double seconds = time(std::stod(test.input));
    spent += std::min(seconds, limit);
    return {.verdict = seconds > limit ? judge::Verdict::kTLE : judge::Verdict::kAC};
  }

  std::function<double(double)> time;
  double spent = 0;
};

Counterexample time_out_of(TimedProgram& program, const std::string& lines,
                           const std::string& input) {
  const DescribedProblem problem(lines);
  search::Executor executor(problem, program, {}, [](const search::Progress&) {});
  const judge::Trial first{{.input = input}, program.judge({.input = input})};
  executor.log().record(first.test, first.judgement);
  const TriagePlan plan{.minimise_runs = 12000, .minimise_seconds = 1e9};
  Triage triage(executor, plan, first);
  triage.complete(true);
  return triage.result().counterexamples.at(0);
}

const std::string kSevens = "- n: 1..10^5\n- a: {array: n, of: 7..7}";

std::string sevens(int count) { return written_array(std::vector<int64_t>(count, 7)); }

TEST(Triage, AnEndlessLoopShrinksExactly) {
  TimedProgram program([](double n) { return n >= 123 ? 1e9 : 0; });
  const Counterexample found = time_out_of(program, kSevens, sevens(3000));
  EXPECT_EQ(found.input, sevens(123));
  EXPECT_EQ(found.minimal, minimise::Minimality::kLocal);
}

TEST(Triage, ASlowAlgorithmShrinksToWithinATenthOfTheLimit) {
  TimedProgram program([](double n) { return n * n / 1e6; });
  const Counterexample found = time_out_of(program, kSevens, sevens(20000));
  EXPECT_THAT(std::stoi(found.input), testing::AllOf(testing::Gt(1000), testing::Le(1112)));
  EXPECT_EQ(found.minimal, minimise::Minimality::kBudget);
  EXPECT_LT(program.spent, 15);
}

TEST(Triage, AnExponentialAlgorithmShrinksExactly) {
  TimedProgram program([](double n) { return std::exp2(n - 24.5); });
  EXPECT_EQ(time_out_of(program, "- n: 1..10^9", "987654321\n").input, "25\n");
}

}  // namespace
}  // namespace grader::explain
