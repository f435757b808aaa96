#include "grader/repair/confirmation.h"

#include <algorithm>
#include <cmath>

#include "grader/minimise/minimiser.h"
#include "grader/search/search.h"

namespace grader::repair {

Confirmer::Confirmer(search::Executor& executor, const Builder& builder, const RepairPlan& plan,
                     const Evidence& evidence, const ScreeningSet& screening)
    : executor_(executor),
      builder_(builder),
      plan_(plan),
      evidence_(evidence),
      screening_(screening),
      cases_so_far_(cases_so_far(executor.log(), evidence)) {}

search::Executor Confirmer::executor_for(judge::Runner& edited) {
  // Far from the seeds that a user would go on to try.
  constexpr uint64_t kSeedStep = 0x9e3779b97f4a7c15;
  return {executor_.problem(),
          edited,
          {executor_.seed() + ++searches_ * kSeedStep, executor_.jobs()},
          [this](const search::Progress&) { executor_.count_run(); }};
}

std::vector<Case> Confirmer::failing_cases() const {
  std::vector<Case> cases;
  for (const ScreeningSet::Entry& entry : screening_.entries) {
    if (entry.failing) cases.push_back(entry.test);
  }
  return cases;
}

std::optional<judge::Trial> Confirmer::run_cases_so_far(judge::Runner& edited) {
  Suite cases = suite_of(failing_cases());
  cases.insert(cases.end(), cases_so_far_.begin(), cases_so_far_.end());
  judge::SuiteRules all;
  judge::SuiteRun run(edited, cases, all, {executor_.jobs()});
  run.resume([&](const judge::Trial&) {
    return [&](const judge::Trial& trial) {
      executor_.count_run();
      if (trial.judgement.passed()) passed_.insert(std::hash<std::string>()(trial.test.input));
      return !trial.judgement.failed();
    };
  });
  if (!run.failure()) run.confirm_passes();
  if (run.failure()) return run.failure();
  for (const std::string& input : evidence_.counterexamples) {
    const search::LoggedRun* logged = executor_.log().find(input);
    judge::Trial trial{logged != nullptr && logged->test ? *logged->test : Case{.input = input}};
    trial.judgement = edited.confirm(trial.test);
    if (trial.judgement.failed()) return trial;
  }
  return std::nullopt;
}

std::optional<judge::Trial> Confirmer::search_anew(judge::Runner& edited,
                                                   const std::vector<int>& lines, double effort,
                                                   Outcome& outcome) {
  search::SearchPlan plan;
  plan.jobs = executor_.jobs();
  plan.aim = lines;
  std::vector<Case> seeds = failing_cases();
  for (Case& seed : seeds) seed.group = kSavedGroup;
  plan.suite = suite_of(std::move(seeds));
  // A failure that was slow to show is slow to show again.
  const double rarity = std::clamp(static_cast<double>(evidence_.first_failure_at) /
                                       static_cast<double>(plan_.survival_cases + 1) * 2,
                                   1.0, 3.0);
  if (plan_.fix_edits) {
    plan.cases = plan.suite.size() +
                 std::llround(static_cast<double>(plan_.survival_cases) * effort * rarity);
  } else {
    plan.search_seconds = plan_.survival_seconds * effort * rarity;
    // Building for traces is not to eat the search's time.
    if (executor_.problem().mutator() != nullptr) edited.tracer()->lines();
  }
  search::Executor executor = executor_for(edited);
  search::Search search(executor, plan);
  search.run_until_failure();
  const size_t before = passed_.size();
  for (const search::LoggedRun& run : executor.log().runs()) {
    if (run.test && run.verdict == judge::Verdict::kAC)
      passed_.insert(std::hash<std::string>()(run.test->input));
  }
  outcome.searched = passed_.size() > before || search.result(false).covered_size > 0;
  return search.failure();
}

Case Confirmer::minimised(judge::Runner& edited, const judge::Trial& failure) {
  constexpr size_t kSmallEnough = 200;
  constexpr uint64_t kRuns = 300;
  const judge::Verdict verdict = failure.judgement.verdict;
  if (judge::is_overrun(verdict) || failure.test.input.size() <= kSmallEnough) return failure.test;
  search::Executor executor = executor_for(edited);
  search::Budget budget(kRuns, plan_.fix_edits ? plan_.fix_seconds : 1);
  const auto shows = [verdict](const search::LoggedRun& run) { return run.verdict == verdict; };
  return minimise::minimise(executor, {verdict, shows}, failure.test, budget,
                            {.thorough = false,
                             .time_share = executor.short_time_share(failure.judgement.cpu_seconds),
                             .rough = true})
      .trail.back();
}

Confirmer::Outcome Confirmer::confirm(const std::string& text, const std::vector<int>& lines,
                                      double effort) {
  const std::shared_ptr<judge::Judge> edited = builder_.ordinary(text).judge;
  Outcome outcome;
  if (edited == nullptr) return outcome;
  std::optional<judge::Trial> failure;
  judge::with_warm_restart(*edited, [&] {
    passed_.clear();
    failure = run_cases_so_far(*edited);
    if (!failure) failure = search_anew(*edited, lines, effort, outcome);
  });
  if (failure) return {.counterexample = minimised(*edited, *failure)};
  outcome.confirmed = !evidence_.sanitizers_complain ||
                      edited->locate_crash({.input = evidence_.counterexamples.front()}).empty();
  outcome.cases_passed = passed_.size();
  return outcome;
}

}  // namespace grader::repair
