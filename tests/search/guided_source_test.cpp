#include <gtest/gtest.h>

#include <atomic>

#include "grader/problem/mutator.h"
#include "grader/search/search.h"
#include "tests/support/lambda_program.h"

namespace grader::search {
namespace {

// Longer than the problem's own search makes them.
constexpr std::string_view kSecret = "cabbacabccba";

class MutableWords : public WordProblem, Mutator {
 public:
  const Mutator* mutator() const override { return this; }

 private:
  std::string vary(const std::string& word, Random& random) const override {
    std::string next = word;
    const size_t place = random.below(next.size() + 1);
    return next.replace(place, 1, 1, "abc"[random.below(3)]);
  }
  std::string shrink(const std::string& word, Random&) const override { return word; }
  std::string grow(const std::string& word, Random&) const override { return word; }
};

// Describes a word by how much of the secret it starts with.
class DescribedWords : public MutableWords, FeatureExtractor {
 public:
  const FeatureExtractor* feature_extractor() const override { return this; }

 private:
  Features describe(const std::string&) const override { return {}; }
  Phrase explain(const FeatureBound&) const override { return {}; }
  std::vector<uint64_t> coverage(const std::string& word) const override {
    return {static_cast<uint64_t>(std::ranges::mismatch(word, kSecret).in1 - word.begin())};
  }
};

// Fails on the secret, which it compares letter by letter, each on a line of its own.
class Lock : public LambdaProgram, Tracer {
 public:
  explicit Lock(bool traced)
      : LambdaProgram([](auto& word) { return wrong_if(word == kSecret); }), traced_(traced) {}
  const Tracer* tracer() override { return traced_ ? this : nullptr; }

  mutable std::atomic<int> traces = 0;

 private:
  Hints constants() const override { return {}; }
  std::optional<Trace> trace(const std::string& word) const override {
    ++traces;
    Trace seen{.lines = {1}};
    for (size_t i = 0; i < std::min(word.size(), kSecret.size()) && word[i] == kSecret[i]; ++i)
      seen.coverage.push_back(i);
    return seen;
  }
  std::vector<int> lines() const override { return {1, 2}; }

  bool traced_;
};

std::pair<SearchResult, std::vector<std::string>> guided(bool traced, int jobs, uint64_t cases) {
  const MutableWords problem;
  Lock program(traced);
  SearchPlan plan{.cases = cases};
  plan.jobs = jobs;
  Executor executor(problem, program, plan, [](const Progress&) {});
  Search search(executor, plan);
  search.run_until_failure();
  std::vector<std::string> order;
  for (const LoggedRun& run : executor.log().runs()) order.push_back(run.test.value().input);
  return {search.result(false), order};
}

TEST(GuidedSource, FeedbackFindsWhatMutationAloneDoesNot) {
  EXPECT_EQ(guided(true, 1, 10000).first.verdict, judge::Verdict::kWA);
  EXPECT_EQ(guided(false, 1, 10000).first.verdict, judge::Verdict::kAC);
}

TEST(GuidedSource, AProblemsFeaturesSteerInPlaceOfTraces) {
  const DescribedWords problem;
  Lock program(true);
  const SearchPlan plan{.cases = 10000};
  Executor executor(problem, program, plan, [](const Progress&) {});
  Search search(executor, plan);
  search.run_until_failure();
  EXPECT_EQ(search.failure().value_or(judge::Trial()).test.input, kSecret);
  EXPECT_EQ(program.traces, 0);
}

TEST(GuidedSource, TracesOnlyASampleOnceNothingIsNew) {
  class Unchanging : public Lock {
    using Lock::Lock;
    std::optional<Trace> trace(const std::string&) const override {
      ++traces;
      return Trace();
    }
  } program(true);
  const MutableWords problem;
  const SearchPlan plan{.cases = 5000};
  Executor executor(problem, program, plan, [](const Progress&) {});
  Search(executor, plan).run_until_failure();
  EXPECT_GT(program.traces, 1000);
  EXPECT_LT(program.traces, 2500);
}

TEST(GuidedSource, TheOrderIsTheSameForAnyJobs) {
  const std::vector<std::string> alone = guided(true, 1, 1000).second;
  for (const int jobs : {2, 5}) EXPECT_EQ(guided(true, jobs, 1000).second, alone);
}

TEST(GuidedSource, APassNamesTheLinesThatNoCaseRan) {
  EXPECT_EQ(guided(true, 1, 200).first.unreached_lines, std::vector{2});
}

}  // namespace
}  // namespace grader::search
