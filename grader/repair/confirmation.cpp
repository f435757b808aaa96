#include "grader/repair/confirmation.h"

#include <algorithm>

#include "grader/base/background.h"
#include "grader/base/pool.h"
#include "grader/minimise/minimiser.h"
#include "grader/problem/scaler.h"
#include "grader/problem/tracer.h"
#include "grader/repair/excusing_runner.h"
#include "grader/search/probing.h"

namespace grader::repair {

Confirmer::Confirmer(search::Executor& executor, const Editable& program, const RepairPlan& plan,
                     const PriorRuns& prior, const ScreeningSet& screening,
                     const search::Budget& budget)
    : executor_(executor),
      program_(program),
      plan_(plan),
      prior_(prior),
      screening_(screening),
      budget_(budget),
      logged_(logged_cases(executor.log())) {}

search::Executor Confirmer::executor_for(judge::Runner& edited) {
  // Far from the seeds that a user would go on to try.
  constexpr uint64_t kSeedStep = 0x9e3779b97f4a7c15;
  return {executor_.problem(),
          edited,
          {executor_.seed() + ++searches_ * kSeedStep, executor_.jobs()},
          [this](const search::Progress&) { count_run(); }};
}

void Confirmer::count_run() {
  executor_.count_run();
  require_time(budget_);
}

std::vector<Case> Confirmer::failing_cases() const {
  std::vector<Case> cases;
  for (const ScreeningSet::Entry& entry : screening_.entries) {
    if (entry.failing) cases.push_back(entry.test);
  }
  return cases;
}

std::optional<judge::Trial> Confirmer::run(judge::Runner& edited, const Suite& cases,
                                           bool extremes_afresh) {
  judge::SuiteRules all;
  judge::SuiteRun run(edited, cases, all, {executor_.jobs()});
  run.resume([&](const judge::Trial&) {
    return [&](const judge::Trial& trial) {
      count_run();
      if (trial.judgement.passed()) passed_.insert(std::hash<std::string>()(trial.test.input));
      return !trial.judgement.failed();
    };
  });
  if (!run.failure() && extremes_afresh) run.confirm_passes();
  return run.failure();
}

std::optional<judge::Trial> Confirmer::repeat_counterexamples(judge::Runner& edited) const {
  for (const std::string& input : prior_.counterexamples) {
    // An edit that changes nothing passes a flaky failure now and then.
    constexpr int kRepeatsIfFlaky = 30;
    judge::Trial trial{logged_case(executor_.log(), input)};
    for (int left = prior_.is_flaky ? kRepeatsIfFlaky : 1; left > 0; --left) {
      trial.judgement = edited.confirm(trial.test);
      if (trial.judgement.failed()) return trial;
    }
  }
  return std::nullopt;
}

std::optional<judge::Trial> Confirmer::search_anew(judge::Runner& edited,
                                                   const std::vector<int>& lines, double effort) {
  search::SearchPlan plan;
  plan.jobs = executor_.jobs();
  plan.aim = lines;
  std::vector<Case> seeds = failing_cases();
  for (Case& seed : seeds) seed = known_failure(std::move(seed));
  plan.suite = suite_of(std::move(seeds));
  // A failure that was slow to show is slow to show again.
  const double rarity = std::clamp(static_cast<double>(prior_.first_failure_at) /
                                       static_cast<double>(plan_.survival_cases + 1) * 2,
                                   1.0, 3.0);
  // The inputs at the limits take their share of a timed search.
  const Scaler* scaler = executor_.problem().scaler();
  if (plan_.limit == RepairPlan::Limit::kTime && scaler != nullptr && scaler->reaches_limits())
    effort *= 1.5;
  plan_.limit_survival(plan, effort * rarity);
  // Building for traces is not to eat the search's time.
  if (plan.search_seconds && executor_.problem().mutator() != nullptr) edited.tracer()->lines();
  const size_t before = passed_.size();
  std::optional<judge::Trial> failure = run_search(edited, plan);
  // A slow program gets more time, for the sake of a fair number of cases.
  constexpr uint64_t kFewestCases = 100;
  const uint64_t gained = passed_.size() - before;
  if (!failure && plan.search_seconds && gained > 0 && gained < kFewestCases) {
    plan.search_seconds = 2 * plan_.survival_seconds;
    plan.cases = plan.suite.size() + kFewestCases - gained;
    failure = run_search(edited, plan);
  }
  return failure;
}

std::optional<judge::Trial> Confirmer::run_search(judge::Runner& edited,
                                                  const search::SearchPlan& plan) {
  search::Executor executor = executor_for(edited);
  search::Search search(executor, plan);
  search.run_until_failure();
  for (const search::LoggedRun& run : executor.log().runs()) {
    if (!run.test || run.verdict != judge::Verdict::kAC) continue;
    passed_.insert(std::hash<std::string>()(run.test->input));
    searched_ = searched_ || run.test->origin == Origin::kSearched;
  }
  return search.failure();
}

Case Confirmer::minimised(judge::Runner& edited, const judge::Trial& failure) {
  constexpr size_t kSmallEnough = 200;
  constexpr uint64_t kRuns = 300;
  const judge::Verdict verdict = failure.judgement.verdict;
  if (judge::is_overrun(verdict) || failure.test.input.size() <= kSmallEnough) return failure.test;
  search::Executor executor = executor_for(edited);
  search::Budget budget = plan_.for_step(kRuns);
  const auto shows = [verdict](const search::LoggedRun& run) { return run.verdict == verdict; };
  return minimise::minimise(executor, {verdict, shows}, failure.test, budget,
                            {.thorough = false,
                             .time_share = executor.short_time_share(failure.judgement.cpu_seconds),
                             .rough = true})
      .trail.back();
}

std::optional<judge::Trial> Confirmer::first_failure(judge::Runner& edited,
                                                     const Demands& demands) {
  passed_.clear();
  searched_ = mends_failures_ = false;
  std::optional<judge::Trial> failure = run(edited, suite_of(failing_cases()));
  mends_failures_ = !failure;
  // The suite comes last, since its largest cases cost most and refute least.
  if (!failure) failure = run(edited, logged_);
  if (!failure) failure = search_anew(edited, demands.lines, demands.effort);
  if (!failure) failure = run(edited, prior_.suite, true);
  if (!failure) failure = repeat_counterexamples(edited);
  return failure;
}

judge::SanitizedRun Confirmer::inspected(judge::Runner& runner, const Case& test,
                                         judge::Fill fill) {
  const std::optional<judge::SanitizedRun> seen = runner.inspect(test, fill);
  if (seen) executor_.count_run();
  return seen.value_or(judge::SanitizedRun());
}

// Whether the original's output depends on an unset variable, and that is not why it fails.
bool Confirmer::has_other_unset_variable(const ScreeningSet::Entry& entry) {
  const auto with = [&](judge::Fill fill) {
    return inspected(executor_.runner(), entry.test, fill).judgement;
  };
  const judge::Judgement zeroed = with(judge::Fill::kZero);
  return !(entry.failing && zeroed.passed()) && zeroed.output != with(judge::Fill::kPattern).output;
}

// A fault that the original has too is not the edit's, unless it is the one to be mended.
bool Confirmer::adds_sanitizer_fault(judge::Runner& edited) {
  constexpr size_t kMostOfEach = 6;
  using enum judge::Fill;
  size_t counts[2] = {};
  for (const ScreeningSet::Entry& entry : screening_.entries) {
    if (++counts[entry.failing ? 1 : 0] > kMostOfEach) continue;
    const judge::SanitizedRun own = inspected(edited, entry.test, kPattern);
    if (!own.report.empty()) {
      if (!prior_.sanitizer_report.empty() && &entry == &screening_.entries.front()) return true;
      if (inspected(executor_.runner(), entry.test, kPattern).report.empty()) return true;
    } else if (own.judgement.failed() && inspected(edited, entry.test, kZero).judgement.passed() &&
               !has_other_unset_variable(entry)) {
      return true;
    }
  }
  return false;
}

bool Confirmer::hides_fault(const std::string& text) {
  const std::shared_ptr<judge::Runner> built =
      prior_.sanitizer_report.empty() ? nullptr : program_.build(text);
  return built != nullptr && adds_sanitizer_fault(*built);
}

bool Confirmer::fails_beyond_limits(judge::Runner& edited) {
  search::Executor executor = executor_for(edited);
  return std::ranges::any_of(search::probe_beyond_limits(executor),
                             [](const Note& note) { return note.id != search::kSlowBeyondLimits; });
}

std::optional<Case> Confirmer::failure_without_doubtful_rules(judge::Runner& edited) {
  const std::vector<PendingCase> cases =
      executor_.problem().without_doubtful_rules(executor_.seed());
  std::optional<Case> failure;
  size_t next = 0;
  run_in_order(executor_.jobs(), [&]() -> Task {
    if (next == cases.size()) return {};
    return [&, &make = cases[next++]]() -> Delivery {
      std::optional<Case> test = make();
      if (test && edited.screen(*test, 1).verdict != judge::Verdict::kWA) test.reset();
      return [&, test] {
        count_run();
        failure = test;
        return !failure;
      };
    };
  });
  return failure;
}

Confirmer::Outcome Confirmer::confirm(const std::string& text, const Demands& demands) {
  const bool sanitizes = demands.changes_code || !prior_.sanitizer_report.empty();
  std::optional<Background> inspecting;
  if (sanitizes && executor_.jobs() > 1)
    inspecting.emplace([&] { program_.prepare_inspection(text, judge::Fill::kPattern); });
  const std::shared_ptr<judge::Runner> built = program_.build(text);
  Outcome outcome;
  if (built == nullptr) return outcome;
  ExcusingRunner excusing(*built, executor_.runner(),
                          executor_.short_time_share(prior_.failure_seconds));
  judge::Runner& edited = prior_.is_too_slow ? *built : excusing;
  // It costs a build, and so comes last until it has refuted an edit.
  const bool sanitizes_first = sanitizers_refuted_;
  if (sanitizes && sanitizes_first && adds_sanitizer_fault(*built)) return outcome;
  std::optional<Background> tracing;
  if (executor_.jobs() > 1 && executor_.problem().mutator() != nullptr &&
      built->tracer() != nullptr)
    tracing.emplace([&] { built->tracer()->lines(); });
  std::optional<judge::Trial> failure;
  try {
    judge::with_warm_restart(edited, [&] { failure = first_failure(edited, demands); });
    if (auto test = failure ? std::nullopt : failure_without_doubtful_rules(edited))
      return {.counterexample = std::move(test)};
    if (!failure && demands.fits_limits && fails_beyond_limits(*built)) return outcome;
  } catch (const OutOfTime&) {
    if (!mends_failures_) throw;
    outcome.unfinished = true;
  }
  if (failure) return {.counterexample = minimised(*built, *failure)};
  if (sanitizes && !sanitizes_first && adds_sanitizer_fault(*built)) {
    sanitizers_refuted_ = true;
    return {};
  }
  outcome.confirmed = !outcome.unfinished;
  outcome.searched = searched_;
  outcome.cases_passed = passed_.size();
  outcome.still_slow_on = excusing.excused_input();
  return outcome;
}

}  // namespace grader::repair
