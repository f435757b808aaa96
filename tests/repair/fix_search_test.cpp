#include "grader/repair/fix_search.h"

#include <gmock/gmock.h>

#include "grader/base/error.h"
#include "grader/repair/gap_search.h"
#include "tests/support/lambda_program.h"

namespace grader::repair {
namespace {

using testing::ElementsAre;
using Limit = RepairPlan::Limit;

constexpr const char* kText = "low = 4\nhigh = 7\nprint(low < high)\n";

// Whether the program with this text is wrong on a word.
using Fails = std::function<bool(const std::string& text, const std::string& word)>;

class LambdaEditable : public Editable {
 public:
  explicit LambdaEditable(const Fails& fails)
      : Editable({"a.py", kText, source::Dialect::kPython}), ordinary(fails), quick(fails) {}

  std::shared_ptr<judge::Runner> build(const std::string& text) const override {
    if (!compiles(text)) return nullptr;
    return std::make_shared<LambdaProgram>(
        [this, text](const std::string& word) { return judged(ordinary, text, word); });
  }
  std::vector<QuickRun> build_together(
      const source::Outline& outline,
      const std::vector<const source::Edit*>& edits) const override {
    std::vector<QuickRun> runs;
    runs.reserve(edits.size());
    for (const source::Edit* edit : edits)
      runs.push_back(quick_run(source::applied(outline.text(), edit->parts)));
    return runs;
  }
  QuickRun build_probed(const source::Outline& outline) const override {
    return quick_run(outline.text());
  }

  Fails ordinary;
  Fails quick;
  std::function<bool(const std::string&)> compiles = [](const std::string&) { return true; };

 private:
  static judge::Judgement judged(const Fails& fails, const std::string& text,
                                 const std::string& word) {
    judge::Judgement result = wrong_if(fails(text, word));
    result.expected = "";
    return result;
  }
  QuickRun quick_run(const std::string& text) const {
    if (!compiles(text)) return nullptr;
    return [this, text](const Case& test, double) { return judged(quick, text, test.input); };
  }
};

// Searches for a failure and then for a fix, as a check does.
RepairResult fixed(const LambdaEditable& program, const RepairPlan& plan, int jobs = 1) {
  const WordProblem problem;
  const std::shared_ptr<judge::Runner> original = program.build(kText);
  search::Executor executor(problem, *original, {1, jobs}, [](const search::Progress&) {});
  search::SearchPlan cases{.cases = 100, .cases_after_failure = 60};
  search::Search search(executor, cases);
  search.run_until_failure();
  search.run_rest();
  RepairResult result;
  search_for_fix(executor, program, {.counterexamples = {search.failure().value().test.input}},
                 plan, result);
  return result;
}

RepairPlan plan_by(Limit limit) {
  return {.limit = limit,
          .fix_seconds = 60,
          .fix_edits = 3000,
          .survival_seconds = 0.05,
          .survival_cases = 200};
}

std::vector<std::string> new_lines(const Fix& fix) {
  std::vector<std::string> lines;
  for (const source::LineChange& change : fix.changes)
    lines.insert(lines.end(), change.added.begin(), change.added.end());
  return lines;
}

bool needs_low_five(const std::string& text, const std::string& word) {
  return word[0] == 'a' && !has(text, "low = 5\n");
}

class FixSearchBy : public testing::TestWithParam<Limit> {
 protected:
  const RepairPlan plan_ = plan_by(GetParam());
};

INSTANTIATE_TEST_SUITE_P(TimeAndCount, FixSearchBy, testing::Values(Limit::kTime, Limit::kCount));

TEST_P(FixSearchBy, FindsTheEditAndConfirmsItOnNewInputs) {
  const RepairResult result = fixed(LambdaEditable(needs_low_five), plan_);
  ASSERT_EQ(result.fixes.size(), 1);
  const Fix& fix = result.fixes[0];
  EXPECT_THAT(new_lines(fix), ElementsAre("low = 5"));
  EXPECT_THAT(fix.lines, ElementsAre(1));
  EXPECT_THAT(fix.kinds, ElementsAre("constant"));
  EXPECT_THAT(fix.patch, testing::HasSubstr("-low = 4\n+low = 5\n"));
  EXPECT_TRUE(fix.searched);
  EXPECT_GE(fix.cases_passed, 60);
  EXPECT_EQ(result.source_text, kText);
}

TEST_P(FixSearchBy, ChainsTwoEditsThatEachMendSomeFailures) {
  const LambdaEditable program([](const std::string& text, const std::string& word) {
    return needs_low_five(text, word) || (word[0] == 'b' && !has(text, "high = 6\n"));
  });
  const RepairResult result = fixed(program, plan_);
  ASSERT_EQ(result.fixes.size(), 1);
  EXPECT_THAT(new_lines(result.fixes[0]), ElementsAre("low = 5", "high = 6"));
}

TEST_P(FixSearchBy, BelievesOnlyTheOrdinaryBuild) {
  LambdaEditable program(
      [](const std::string&, const std::string& word) { return word[0] == 'a'; });
  program.quick = needs_low_five;
  const RepairResult result = fixed(program, plan_);
  EXPECT_THAT(result.fixes, testing::IsEmpty());
  EXPECT_EQ(result.suspect, std::nullopt);
}

TEST_P(FixSearchBy, BuildsEachEditAloneIfTheSharedBuildHidesTheFailure) {
  LambdaEditable program(needs_low_five);
  program.quick = [](const std::string&, const std::string&) { return false; };
  const RepairResult result = fixed(program, plan_);
  ASSERT_EQ(result.fixes.size(), 1);
  EXPECT_THAT(new_lines(result.fixes[0]), ElementsAre("low = 5"));
}

TEST_P(FixSearchBy, GoesOnPastEditsThatDoNotCompileOrUpsetTheChecker) {
  LambdaEditable program([](const std::string& text, const std::string& word) {
    if (has(text, "low = 3\n")) throw HarnessError("the checker crashed");
    return needs_low_five(text, word);
  });
  program.compiles = [](const std::string& text) { return has(text, "low < high"); };
  EXPECT_EQ(fixed(program, plan_).fixes.size(), 1);
}

TEST_P(FixSearchBy, NamesTheLineOfAnEditThatMendsMost) {
  const LambdaEditable program([](const std::string& text, const std::string& word) {
    return needs_low_five(text, word) || word.starts_with("bbb");
  });
  const RepairResult result = fixed(program, plan_);
  EXPECT_THAT(result.fixes, testing::IsEmpty());
  EXPECT_EQ(result.suspect.value().line, 1);
  EXPECT_EQ(result.suspect.value().reason, SuspectLine::Reason::kEditMendsMost);
}

TEST_P(FixSearchBy, KeepsAnEditThatFallsShortOnlyOnTheSharedBuild) {
  LambdaEditable program(needs_low_five);
  program.quick = [](const std::string& text, const std::string& word) {
    return needs_low_five(text, word) || word.starts_with("abb");
  };
  const RepairResult result = fixed(program, plan_);
  ASSERT_EQ(result.fixes.size(), 1);
  EXPECT_THAT(new_lines(result.fixes[0]), ElementsAre("low = 5"));
  EXPECT_EQ(result.suspect, std::nullopt);
}

TEST_P(FixSearchBy, TriesNothingWithNoTime) {
  RepairPlan plan = plan_;
  plan.fix_seconds = 0;
  EXPECT_EQ(fixed(LambdaEditable(needs_low_five), plan).edits_tried, 0);
}

TEST(FixSearch, StopsAtTheCountOnlyIfThatIsItsLimit) {
  RepairPlan plan = plan_by(Limit::kCount);
  plan.fix_edits = 2;
  const RepairResult counted = fixed(LambdaEditable(needs_low_five), plan);
  EXPECT_EQ(counted.edits_tried, 2);
  EXPECT_THAT(counted.fixes, testing::IsEmpty());
  plan.limit = Limit::kTime;
  EXPECT_EQ(fixed(LambdaEditable(needs_low_five), plan).fixes.size(), 1);
}

TEST(FixSearch, ByCountDoesTheSameWithAnyNumberOfJobs) {
  const LambdaEditable program(needs_low_five);
  const RepairResult one = fixed(program, plan_by(Limit::kCount), 1);
  const RepairResult four = fixed(program, plan_by(Limit::kCount), 4);
  EXPECT_EQ(one.edits_tried, four.edits_tried);
  EXPECT_EQ(one.fixes.at(0).cases_passed, four.fixes.at(0).cases_passed);
}

TEST(GapSearch, ReportsAWrongEditThatTheSuitePassesWithItsSmallestInput) {
  const LambdaEditable program([](const std::string& text, const std::string& word) {
    return (has(text, "low = 5\n") && has(word, "b")) ||
           (has(text, "high = 6\n") && has(word, "a"));
  });
  const GapResult result =
      search_for_gaps(WordProblem(), *program.build(kText), program,
                      suite_of({{.name = "1", .input = "a"}}), {.edits = 30, .cases = 20})
          .value();
  ASSERT_EQ(result.gaps.size(), 1);
  EXPECT_THAT(result.gaps[0].changes[0].added, ElementsAre("low = 5"));
  EXPECT_EQ(result.gaps[0].input, "b");
  EXPECT_EQ(result.edits_tried, 30);
  EXPECT_GE(result.caught, 1);
}

}  // namespace
}  // namespace grader::repair
