#include "grader/repair/prior_runs.h"

#include <algorithm>
#include <unordered_set>

#include "grader/judge/judgement.h"

namespace grader::repair {
namespace {

constexpr size_t kLongest = 2000;

using Runs = std::vector<const search::LoggedRun*>;

// Shortest first.
Runs logged_runs(const search::RunLog& log, bool (*wanted)(const search::LoggedRun&)) {
  Runs runs;
  for (const search::LoggedRun& run : log.runs()) {
    if (run.test && !run.refused && !run.cut_short && wanted(run)) runs.push_back(&run);
  }
  std::ranges::stable_sort(runs, {}, [](const auto* run) { return run->test->input.size(); });
  return runs;
}

// The shortest and others at even steps, taken in turn from the searched and the rest, since
// minimising leaves many that are much alike.
Runs spread(const Runs& runs, size_t count) {
  Runs sorts[2];
  for (const search::LoggedRun* run : runs) {
    if (run->test->input.size() <= kLongest) sorts[run->searched ? 0 : 1].push_back(run);
  }
  Runs chosen;
  // Halving the step each time keeps any start of the list varied.
  for (size_t parts = 1; parts <= 2 * count; parts *= 2) {
    for (size_t part = parts == 1 ? 0 : 1; part < parts; part += 2) {
      for (const Runs& sort : sorts) {
        if (sort.empty() || chosen.size() == count) continue;
        const search::LoggedRun* run = sort[sort.size() * part / parts];
        if (std::ranges::count(chosen, run) == 0) chosen.push_back(run);
      }
    }
  }
  return chosen;
}

}  // namespace

Case logged_case(const search::RunLog& log, const std::string& input) {
  const search::LoggedRun* run = log.find(input);
  return run != nullptr && run->test ? *run->test : Case{.input = input};
}

std::deque<ScreeningSet::Entry> screening_entries(const Problem& problem, const search::RunLog& log,
                                                  const PriorRuns& prior) {
  constexpr size_t kFailures = 24;
  constexpr size_t kPasses = 64;
  std::deque<ScreeningSet::Entry> entries;
  std::unordered_set<std::string> inputs;
  const auto add = [&](Case test, bool failing) {
    if (!inputs.insert(test.input).second) return;
    test.answer = problem.answer_to(test);
    if (test.answer) entries.push_back({std::move(test), failing});
  };
  for (const std::string& input : prior.counterexamples) add(logged_case(log, input), true);
  for (ScreeningSet::Entry& entry : entries) entry.reported = true;
  // Overruns are too slow to have many of.
  const auto fails = [](const search::LoggedRun& run) {
    return run.failed() && !judge::is_overrun(run.verdict);
  };
  const auto passes = [](const search::LoggedRun& run) {
    return run.verdict == judge::Verdict::kAC;
  };
  for (const auto* run : spread(logged_runs(log, fails), kFailures)) add(run->test.value(), true);
  for (const auto* run : spread(logged_runs(log, passes), kPasses)) add(run->test.value(), false);
  for (size_t i = 0; i < std::min(kPasses, prior.passed_before.size()); ++i) {
    std::optional<Case> test = prior.passed_before[i].make();
    if (test && test->input.size() <= kLongest) add(std::move(*test), false);
  }
  return entries;
}

Suite logged_cases(const search::RunLog& log) {
  constexpr size_t kMostFromMinimising = 200;
  Suite cases;
  const auto add = [&](const Runs& runs, size_t most) {
    for (size_t i = 0; i < std::min(most, runs.size()); ++i)
      cases.push_back({runs[i]->test->group, [test = runs[i]->test] { return test; }});
  };
  add(logged_runs(log, [](const auto& run) { return run.searched && run.failed(); }), SIZE_MAX);
  add(logged_runs(log, [](const auto& run) { return !run.searched; }), kMostFromMinimising);
  add(logged_runs(log,
                  [](const auto& run) {
                    return run.searched && !run.failed() && run.test->origin == Origin::kSearched;
                  }),
      SIZE_MAX);
  return cases;
}

}  // namespace grader::repair
