#include "grader/search/search.h"

#include <gtest/gtest.h>

#include "grader/base/error.h"
#include "tests/support/lambda_program.h"

namespace grader::search {
namespace {

struct Searched {
  SearchResult result;
  std::vector<std::string> order;
};

Searched searched(const LambdaProgram::Behaviour& behaviour, const SearchPlan& plan) {
  const WordProblem problem;
  LambdaProgram program(behaviour);
  Executor executor(problem, program, plan, [](const Progress&) {});
  Search search(executor, plan);
  search.run_until_failure();
  if (search.failure()) search.run_rest();
  Searched all{search.result(false)};
  for (const LoggedRun& run : executor.log().runs()) all.order.push_back(run.test.value().input);
  return all;
}

SearchPlan plan_of(const std::vector<std::string>& words, uint64_t cases) {
  std::vector<Case> suite;
  suite.reserve(words.size());
  for (const std::string& word : words) suite.push_back({word, "tests", word, {}, word == "?"});
  return {.suite = suite_of(suite), .cases = cases, .cases_after_failure = 40};
}

TEST(Search, TheSeedAloneFixesTheOrder) {
  const auto program = [](const std::string& word) { return wrong_if(has(word, "cccc")); };
  SearchPlan plan = plan_of({"a", "ab", "abc"}, 5000);
  const Searched alone = searched(program, plan);
  ASSERT_EQ(alone.result.verdict, judge::Verdict::kWA);
  EXPECT_EQ(alone.result.cases_run, alone.result.first_failure_at + 40);
  for (const int jobs : {2, 7}) {
    plan.jobs = jobs;
    EXPECT_EQ(searched(program, plan).order, alone.order);
  }
  plan.seed = 2;
  EXPECT_NE(searched(program, plan).order, alone.order);
}

TEST(Search, OnlyScreensWrongAnswersThatComeAfterTheVerdictAndTheSuite) {
  class Program : public judge::Runner {
   public:
    judge::Judgement judge(const Case& test) override {
      judged.push_back(test.input);
      return screen(test, 1);
    }
    judge::Judgement screen(const Case& test, double /*time_share*/) override {
      if (test.input.starts_with('c')) return {.verdict = judge::Verdict::kRE};
      return {.verdict = has(test.input, "a") ? judge::Verdict::kWA : judge::Verdict::kAC};
    }
    std::vector<std::string> judged;
  } program;
  const WordProblem problem;
  SearchPlan plan = plan_of({"b", "a", "ac"}, 300);
  plan.cases_after_failure = 300;
  Executor executor(problem, program, plan, [](const Progress&) {});
  Search search(executor, plan);
  search.run_until_failure();
  search.run_rest();
  const auto crashes = std::erase_if(program.judged, [](auto& word) { return word[0] == 'c'; });
  EXPECT_GT(crashes, 0);
  EXPECT_EQ(program.judged, (std::vector<std::string>{"b", "a", "ac"}));
  EXPECT_GT(std::ranges::count(executor.log().runs(), judge::Verdict::kWA, &LoggedRun::verdict), 9);
}

TEST(Search, LooksForOtherFailuresWithinAFifthOfTheBudget) {
  std::stop_source stop;
  SearchPlan plan = plan_of({"b", "a"}, 0);
  plan.cases.reset();
  plan.cases_after_failure = UINT64_MAX;
  plan.search_seconds = 1000;
  plan.stop = stop.get_token();
  const WordProblem problem;
  LambdaProgram program([](const std::string& word) { return wrong_if(word == "a"); });
  double seconds_left = 0;
  Executor executor(problem, program, plan, [&](const Progress& now) {
    if (now.stage != Progress::Stage::kSearch || !stop.request_stop()) return;
    seconds_left = now.seconds_left.value();
  });
  Search search(executor, plan);
  search.run_until_failure();
  EXPECT_THROW(search.run_rest(), Interrupted);
  EXPECT_GT(seconds_left, 0);
  EXPECT_LE(seconds_left, 200);
}

TEST(Search, CountsUncheckedOutputsApart) {
  const auto right = [](const std::string&) { return wrong_if(false); };
  const SearchResult some = searched(right, plan_of({"a", "?"}, 2)).result;
  EXPECT_EQ(some.verdict, judge::Verdict::kAC);
  EXPECT_EQ(some.suite.passed, 1);
  EXPECT_EQ(some.suite.unchecked, 1);
  EXPECT_EQ(searched(right, plan_of({"?"}, 1)).result.verdict, judge::Verdict::kUnchecked);
}

TEST(Search, GivesUpOnlyIfTheFirstCasesAllFailInOneWay) {
  const SearchPlan plan = plan_of(std::vector<std::string>(30, "a"), 30);
  EXPECT_EQ(searched([](auto&) { return wrong_if(true); }, plan).result.cases_run, 12);
  int runs = 0;
  const auto two_ways = [&](auto&) { return wrong_if(true, ++runs == 3 ? "other" : ""); };
  EXPECT_EQ(searched(two_ways, plan).result.cases_run, 30);
}

TEST(Search, EndsOnRequest) {
  std::stop_source stop;
  SearchPlan plan = plan_of({}, 1000);
  plan.stop = stop.get_token();
  const auto program = [&](auto&) { return wrong_if(!stop.request_stop()); };
  EXPECT_THROW(searched(program, plan), Interrupted);
}

}  // namespace
}  // namespace grader::search
