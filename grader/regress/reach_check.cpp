#include "grader/regress/reach_check.h"

#include <set>

#include "grader/base/hash.h"
#include "grader/base/pool.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/problem/case_folder.h"
#include "grader/problem/mutator.h"
#include "grader/regress/case_checks.h"
#include "grader/search/corpus.h"
#include "grader/search/steered_source.h"

namespace grader::regress {
namespace {

// Crosses off the reference's lines and branches as cases run them.
class ReachSurvey {
 public:
  ReachSurvey(const Problem& problem, const std::vector<int>& lines, const search::SearchPlan& plan)
      : problem_(problem),
        tracer_(*problem.reference_tracer()),
        plan_(plan),
        unreached_(lines.begin(), lines.end()) {}

  std::vector<int> unreached() const { return {unreached_.begin(), unreached_.end()}; }

  std::vector<int> one_way_lines() const {
    std::set<int> lines;
    for (const Branch& branch : taken_) {
      if (is_missing(branch.opposite())) lines.insert(branch.line);
    }
    return {lines.begin(), lines.end()};
  }

  bool complete() const { return unreached_.empty() && one_way_lines().empty(); }

  // Returns how many cases could not be traced, if anything remains that they might run.
  size_t measure(const Suite& suite) {
    std::vector<PendingCase> cases;
    for (const SuiteCase& place : suite) cases.push_back(place.make);
    size_t untraced = 0;
    trace_each(cases, [&](const Case& /*test*/, const std::optional<Trace>& trace) {
      if (trace) cross_off(*trace);
      untraced += trace ? 0 : 1;
    });
    return complete() ? 0 : untraced;
  }

  // Adds to `saved` as it goes.
  void save_reaching_cases(const fs::path& folder, std::vector<fs::path>& saved) {
    constexpr uint64_t kMostCases = 2000;
    constexpr uint64_t kGeneration = 32;
    const uint64_t most = std::min(kMostCases, plan_.cases.value_or(kMostCases));
    const Stopwatch clock;
    const std::unique_ptr<CaseSource> source = problem_.search(plan_.seed);
    const Hints constants = tracer_.constants();
    Random random(plan_.seed);
    for (uint64_t count = 0; count < most && !complete();) {
      if (plan_.search_seconds && clock.seconds() > *plan_.search_seconds) break;
      std::vector<PendingCase> cases;
      for (const uint64_t end = std::min(most, count + kGeneration); count < end; ++count) {
        const bool mutates = problem_.mutator() != nullptr && !corpus_.empty();
        PendingCase next = mutates && count % 4 != 0 ? PendingCase() : source->next();
        if (!next && mutates)
          next = search::pending_mutation(problem_, mutant(constants, random), count);
        if (next) cases.push_back(std::move(next));
      }
      trace_each(cases, [&](const Case& test, const std::optional<Trace>& trace) {
        if (!trace || !reaches_more(*trace)) return;
        const std::optional<std::string> answer = sure_answer(test);
        if (!answer || !save_case(folder, test.input, *answer)) return;
        saved.push_back(folder / (content_name(test.input) + ".in"));
        cross_off(*trace);
      });
    }
  }

 private:
  using Observer = std::function<void(const Case&, const std::optional<Trace>&)>;

  static constexpr size_t kLongestTraced = 256 << 10;
  static constexpr size_t kLongestParent = 4 << 10;

  // In order, until nothing is left to reach.
  void trace_each(const std::vector<PendingCase>& cases, const Observer& observe) {
    size_t next = 0;
    run_in_order(plan_.jobs, [&]() -> Task {
      if (next == cases.size()) return {};
      return [&, &make = cases[next++]]() -> Delivery {
        std::optional<Case> test = make();
        if (!test) return [] { return true; };
        auto trace =
            test->input.size() > kLongestTraced ? std::nullopt : tracer_.trace(test->input);
        return [&, test = std::move(*test), trace = std::move(trace)] {
          observe(test, trace);
          if (trace && test.input.size() <= kLongestParent) {
            corpus_.offer({test.input, trace->hints}, trace->coverage);
          }
          return !complete();
        };
      };
    });
  }

  bool is_missing(const Branch& branch) const {
    return !taken_.contains(branch) && taken_.contains(branch.opposite());
  }

  bool reaches_more(const Trace& trace) const {
    return std::ranges::any_of(trace.lines, [&](int line) { return unreached_.contains(line); }) ||
           std::ranges::any_of(trace.branches, [&](const Branch& way) { return is_missing(way); });
  }

  void cross_off(const Trace& trace) {
    for (const int line : trace.lines) unreached_.erase(line);
    taken_.insert(trace.branches.begin(), trace.branches.end());
  }

  std::string mutant(const Hints& constants, Random& random) const {
    const search::Corpus::Entry& parent = corpus_.pick(kLongestParent, random);
    const search::Corpus::Entry& other = corpus_.pick(kLongestParent, random);
    Hints hints = parent.hints;
    hints.numbers.insert(hints.numbers.end(), constants.numbers.begin(), constants.numbers.end());
    hints.words.insert(hints.words.end(), constants.words.begin(), constants.words.end());
    return problem_.mutator()->mutate(parent.input, other.input, hints, random);
  }

  // An input that only a guess calls valid may run a line just because it is invalid.
  std::optional<std::string> sure_answer(const Case& test) const {
    if (problem_.voucher(test) >= Voucher::kStatement) return std::nullopt;
    const std::optional<std::string> answer = problem_.answer_to(test);
    return answer && !problem_.doubt(test, answer) ? answer : std::nullopt;
  }

  const Problem& problem_;
  const Tracer& tracer_;
  const search::SearchPlan& plan_;
  std::set<int> unreached_;
  std::set<Branch> taken_;
  search::Corpus corpus_;
};

}  // namespace

std::optional<RegressCheck> check_reach(const Problem& problem, const Suite& suite,
                                        const search::SearchPlan& plan, const fs::path& save_into) {
  const Stopwatch clock;
  if (problem.reference_tracer() == nullptr) return std::nullopt;
  const std::vector<int> lines = problem.reference_tracer()->lines();
  if (lines.empty()) return std::nullopt;
  RegressCheck check{.name = kStrengthCheck};
  ReachSurvey survey(problem, lines, plan);
  try {
    const size_t untraced = survey.measure(suite);
    check.reach = Reach{lines.size(), survey.unreached(), survey.one_way_lines(), untraced};
    const size_t traced = suite.size() - untraced;
    check.message = fmt::format("{} {} {} of the reference's {} lines", with_commas(traced),
                                traced == 1 ? "case runs" : "cases run",
                                lines.size() - check.reach->unreached_lines.size(), lines.size());
    if (untraced > 0) check.message += fmt::format("; {} more were too long to trace", untraced);
    if (!save_into.empty() && !survey.complete()) {
      survey.save_reaching_cases(save_into, check.saved);
      check.message += fmt::format(
          "; the cases saved now run {} more, and the lines with a one-way condition go from {} to "
          "{}",
          check.reach->unreached_lines.size() - survey.unreached().size(),
          check.reach->one_way_lines.size(), survey.one_way_lines().size());
    }
  } catch (const HarnessError& error) {
    check.warnings.push_back(fmt::format("stopped early: {}", error.what()));
  } catch (const UsageError& error) {
    check.warnings.push_back(fmt::format("stopped early: {}", error.what()));
  }
  if (!check.reach) check.status = RegressCheck::Status::kSkipped;
  check.seconds = clock.seconds();
  return check;
}

}  // namespace grader::regress
