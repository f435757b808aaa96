#include "grader/repair/gap_search.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/pool.h"
#include "grader/minimise/minimiser.h"
#include "grader/search/search.h"
#include "grader/source/edits.h"
#include "grader/source/schema.h"

namespace grader::repair {
namespace {

// Longer cases are left to the ordinary build of the few edits that get that far.
constexpr size_t kLongestScreened = 4000;
constexpr size_t kEditsInABuild = 100;

struct TimedCase {
  Case test;
  double seconds = 0;
};

struct Mutant {
  const source::Edit* edit = nullptr;
  QuickRun run;
  bool caught = false;
  // A new input that it fails.
  const TimedCase* witness = nullptr;
};

// Stops at the first failure, and keeps the short cases that passed.
class ShortCases : public judge::SuiteRules {
 public:
  void start() override {
    cases.clear();
    failed = false;
  }
  bool is_due(size_t /*index*/) override { return !failed; }
  void record(size_t /*index*/, const judge::Trial& trial) override {
    failed = trial.judgement.failed();
    if (!trial.judgement.passed() || trial.test.input.size() > kLongestScreened) return;
    cases.push_back({trial.test, trial.judgement.cpu_seconds});
    cases.back().test.answer = trial.judgement.expected;
  }

  std::vector<TimedCase> cases;
  bool failed = false;
};

class GapSearch {
 public:
  GapSearch(const Problem& problem, judge::Runner& original, const Editable& program,
            const Suite& suite, const GapPlan& plan)
      : problem_(problem),
        original_(original),
        program_(program),
        suite_(suite),
        plan_(plan),
        outline_(decode_text(program.file.saved), program.file.dialect),
        edits_(source::small_edits(outline_, {}, program.file.is_called)) {}

  std::optional<GapResult> run() {
    ShortCases known;
    judge::run_suite(original_, suite_, known, {plan_.jobs});
    if (known.failed || !find_new_inputs()) return std::nullopt;
    suite_cases_ = std::move(known.cases);
    result_.new_inputs = new_cases_.size();
    if (new_cases_.empty()) return result_;
    std::vector<Mutant> mutants = build_mutants();
    run_each(plan_.jobs, mutants.size(), [&](size_t i) { screen(mutants[i]); });
    for (Mutant& mutant : mutants) {
      if (mutant.witness != nullptr) examine(mutant);
    }
    result_.edits_tried = mutants.size();
    result_.caught = std::ranges::count_if(mutants, &Mutant::caught);
    std::ranges::stable_sort(result_.gaps, {},
                             [](const Gap& gap) { return gap.changes.front().line; });
    return result_;
  }

 private:
  search::Executor executor_for(judge::Runner& runner) const {
    return {problem_, runner, {plan_.seed, plan_.jobs}, [](const search::Progress&) {}};
  }

  // The search is guided by the right program's branches and comparisons, which are where its edits
  // differ from it. It leaves the saved cases out, so that saving more does not change its course.
  bool find_new_inputs() {
    search::SearchPlan plan;
    plan.jobs = plan_.jobs;
    plan.suite = problem_.suite(kFixedSuiteSeed);
    plan.cases = plan.suite.size() + plan_.cases;
    search::Executor executor = executor_for(original_);
    search::Search search(executor, plan);
    search.run_until_failure();
    for (const search::LoggedRun& run : executor.log().runs()) {
      if (!run.test || run.verdict != judge::Verdict::kAC ||
          run.test->origin != Origin::kSearched || run.test->input.size() > kLongestScreened ||
          problem_.voucher(*run.test) >= Voucher::kStatement)
        continue;
      Case test = *run.test;
      test.answer = problem_.answer_to(test);
      if (test.answer) new_cases_.push_back({std::move(test)});
    }
    return !search.failure();
  }

  // The likeliest edits that can share a build.
  std::vector<Mutant> build_mutants() const {
    constexpr size_t kLargest = 300;
    std::vector<std::vector<const source::Edit*>> batches;
    size_t count = 0;
    for (const source::Edit& edit : edits_) {
      if (count == plan_.edits ||
          source::Schema::bytes_for(outline_, edit).value_or(SIZE_MAX) > kLargest)
        continue;
      if (count++ % kEditsInABuild == 0) batches.emplace_back();
      batches.back().push_back(&edit);
    }
    std::vector<std::vector<QuickRun>> runs(batches.size());
    run_each(plan_.jobs, batches.size(),
             [&](size_t i) { runs[i] = program_.build_together(outline_, batches[i]); });
    std::vector<Mutant> mutants;
    for (size_t i = 0; i < batches.size(); ++i) {
      for (size_t place = 0; place < batches[i].size(); ++place) {
        if (runs[i][place]) mutants.push_back({batches[i][place], runs[i][place]});
      }
    }
    return mutants;
  }

  bool fails(const Mutant& mutant, const TimedCase& timed) const {
    constexpr double kLeastSeconds = 0.2;
    constexpr double kTimesAsLong = 10;  // It is built without optimisation.
    try {
      return mutant.run(timed.test, kLeastSeconds + kTimesAsLong * timed.seconds).failed();
    } catch (const HarnessError&) {
      return true;  // A checker can fail on what an edit prints.
    }
  }

  void screen(Mutant& mutant) const {
    const auto catches = [&](const TimedCase& timed) { return fails(mutant, timed); };
    mutant.caught = std::ranges::any_of(suite_cases_, catches);
    if (mutant.caught) return;
    const auto witness = std::ranges::find_if(new_cases_, catches);
    if (witness != new_cases_.end()) mutant.witness = &*witness;
  }

  Case minimised(judge::Runner& edited, const Case& start, const judge::Judgement& failure) const {
    constexpr uint64_t kRuns = 1500;
    constexpr double kBackstopSeconds = 30;
    search::Executor executor = executor_for(edited);
    search::Budget budget(kRuns, kBackstopSeconds);
    const judge::Verdict verdict = failure.verdict;
    const auto shows = [verdict](const search::LoggedRun& run) { return run.verdict == verdict; };
    const bool slow = judge::is_overrun(verdict);
    return minimise::minimise(
               executor, {verdict, shows}, start, budget,
               {.thorough = false, .time_share = executor.short_time_share(), .rough = slow})
        .trail.back();
  }

  // Only the ordinary build can show that it passes the whole suite, and that it is wrong.
  void examine(Mutant& mutant) {
    constexpr size_t kMostAlike = 12;
    const std::string text = source::applied(outline_.text(), mutant.edit->parts);
    Gap gap{source::line_changes(outline_.text(), text)};
    if (gap.changes.empty()) return;
    for (const Gap& known : result_.gaps) {
      const bool alike = known.changes.front().line == gap.changes.front().line ||
                         result_.gaps.size() >= kMostAlike;
      if (alike && fails(mutant, {{.input = known.input, .answer = known.judgement.expected}}))
        return;
    }
    const std::shared_ptr<judge::Runner> edited = program_.build(text);
    if (edited == nullptr) return;
    try {
      ShortCases rules;
      judge::run_suite(*edited, suite_, rules, {plan_.jobs});
      mutant.caught = rules.failed;
      if (!mutant.caught && find_input(*edited, mutant.witness->test, gap))
        result_.gaps.push_back(std::move(gap));
    } catch (const HarnessError&) {
      return;
    }
  }

  bool find_input(judge::Runner& edited, const Case& witness, Gap& gap) const {
    const judge::Judgement failure = edited.confirm(witness);
    if (!failure.failed() || failure.flaky) return false;
    const Case smallest = minimised(edited, witness, failure);
    const judge::Judgement small =
        smallest.input == witness.input ? failure : edited.confirm(smallest);
    const bool holds = small.failed() && !small.flaky && original_.judge(smallest).passed();
    gap.input = (holds ? smallest : witness).input;
    gap.judgement = holds ? small : failure;
    return true;
  }

  const Problem& problem_;
  judge::Runner& original_;
  const Editable& program_;
  const Suite& suite_;
  const GapPlan& plan_;
  const source::Outline outline_;
  const std::vector<source::Edit> edits_;
  std::vector<TimedCase> suite_cases_;
  std::vector<TimedCase> new_cases_;
  GapResult result_;
};

}  // namespace

std::optional<GapResult> search_for_gaps(const Problem& problem, judge::Runner& original,
                                         const Editable& program, const Suite& suite,
                                         const GapPlan& plan) {
  return GapSearch(problem, original, program, suite, plan).run();
}

}  // namespace grader::repair
