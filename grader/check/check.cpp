#include "grader/check/check.h"

#include <limits>

#include "grader/base/background.h"
#include "grader/base/deadline.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/check/input_facts.h"
#include "grader/explain/plain_cause.h"
#include "grader/repair/builder.h"
#include "grader/repair/fix_search.h"
#include "grader/search/probing.h"

namespace grader::check {
namespace {

std::vector<std::string_view> trimmed_lines(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(text);
  for (std::string_view& line : lines) line = line.substr(0, line.find_last_not_of(" \t") + 1);
  return lines;
}

// With no reference, only a stored case with the same lines can say what the answer is.
Case given_case(const Problem& problem, const std::string& input) {
  Case given{.name = "the given input", .input = input, .origin = Origin::kGiven};
  if (problem.info().has_reference) return given;
  for (const SuiteCase& place : problem.stored_cases()) {
    const std::optional<Case> stored = place.make();
    if (stored && stored->answer && trimmed_lines(stored->input) == trimmed_lines(input))
      return {.name = given.name,
              .input = stored->input,
              .answer = stored->answer,
              .origin = given.origin};
  }
  return given;
}

// Throws HarnessError if the tools or the problem's driver would fail a right program too.
void prove_tools(const Subject& subject) {
  const program::Source& source = subject.build.source;
  if (subject.build.program != nullptr) subject.toolchain.require_working(source);
  subject.toolchain.proves_driver(source.rules, source.language);
}

// One attempt at checking a program: a search, and the triage of its failures.
class Check {
 public:
  Check(const Subject& subject, judge::Runner& runner, repair::Builder* builder,
        const CheckPlan& plan, Listener& listener, const Stopwatch& clock)
      : subject_(subject),
        builder_(builder),
        clock_(clock),
        plan_(plan),
        listener_(listener),
        trusts_warm_runs_(!runner.warm_runs_discredited()),
        executor_(subject.problem, runner, plan.search,
                  [&listener](const search::Progress& now) { listener.on_progress(now); }),
        search_(executor_, plan.search) {}

  void find_failures() {
    search_.run_until_failure();
    // A search that is held to a count of cases is not to depend on the clock.
    if (!search_.failure() && plan_.search.search_seconds > 0) look_beyond_the_pass();
    if (!has_failure_to_explain()) return;
    plan_the_rest();
    const double seconds = end_ - clock_.seconds();
    const double for_fix =
        builder_ != nullptr ? std::min(plan_.repair.fix_seconds * 0.75, seconds * 0.4) : 0;
    if (Deadline(seconds - for_fix, Deadline::Clock::kWall).run([this] { explain_failure(); }))
      return;
    own_notes_.push_back({search::kOutOfTimeNote,
                          phrase("The time ran out while the failure was being minimised and "
                                 "explained. 'grader shrink' takes an input further.")});
  }

  // Nobody is waiting for the first failure, so the caller's rules see the whole suite first.
  void examine() {
    search_.run_whole_suite();
    if (!has_failure_to_explain() || judge::is_overrun(verdict())) return;
    if (search_.took_passes_on_trust()) gather_answers();
    triage().complete(true);
    triage().look_past_extra_output(plan_.search);
  }

  void shrink(const Case& given) {
    search_.run_single(given);
    if (!has_failure_to_explain()) return;
    gather_answers();
    triage().complete_first_only();
  }

  Findings findings(const std::vector<Note>& build_notes) {
    Findings all{search_.result(plan_.triage.minimise_runs > 0),
                 search_.failure() ? triage().result() : explain::TriageResult()};
    std::vector<Note> notes;
    if (const auto cause = explain::plain_cause(executor_.problem(), executor_.log()))
      notes.push_back(*cause);
    for (const auto& more :
         {build_notes, own_notes_, all.notes, triage_ ? triage_->notes() : std::vector<Note>()}) {
      for (const Note& note : more) add_note(notes, note);
    }
    all.notes = std::move(notes);
    if (risky_growth_) all.growth = risky_growth_;
    all.other_runs = executor_.progress().runs - std::min(executor_.progress().runs, all.cases_run);
    add_difference(executor_.log(), all);
    return all;
  }

  std::vector<Case> extreme_passes() const { return search_.extreme_passes(); }

  // The counterexamples are those of findings().
  void seek_fix(Findings& findings) {
    constexpr double kSlowWithoutOptimising = 0.015;
    repair::PriorRuns prior{.suite = plan_.search.suite,
                            .passed_before = plan_.repair.passed_before,
                            .first_failure_at = findings.first_failure_at};
    std::vector<Case> extremes = search_.extreme_passes();
    std::erase_if(extremes, [](const Case& test) { return test.origin != Origin::kSearched; });
    for (SuiteCase& place : suite_of(std::move(extremes))) prior.suite.push_back(std::move(place));
    const auto times_out = [](const explain::Counterexample& found) {
      return found.judgement.verdict == judge::Verdict::kTLE;
    };
    prior.is_too_slow = std::ranges::all_of(findings.counterexamples, times_out);
    for (const explain::Counterexample& found : findings.counterexamples) {
      if (times_out(found) && !prior.is_too_slow) continue;
      prior.is_flaky |= found.judgement.flaky && !times_out(found);
      if (prior.counterexamples.empty()) prior.sanitizer_report = found.sanitizer_report;
      prior.counterexamples.push_back(found.input);
      if (!judge::is_overrun(found.judgement.verdict))
        prior.failure_seconds = std::max(prior.failure_seconds, found.judgement.cpu_seconds);
    }
    if (prior.failure_seconds > kSlowWithoutOptimising) builder_->optimise_screening();
    // What the search finds last has yet to be confirmed.
    constexpr double kShareForSearch = 0.65;
    const double seconds = end_ - clock_.seconds();
    repair::RepairPlan plan = plan_.repair;
    plan.fix_seconds = std::min(plan.fix_seconds, kShareForSearch * seconds);
    const auto search = [&] {
      repair::search_for_fix(executor_, *builder_, prior, plan, findings,
                             [&] { listener_.on_first_fix(findings); });
    };
    if (!Deadline(seconds, Deadline::Clock::kWall).run(search) && findings.fixes.empty())
      findings.notes.push_back(
          {repair::kFixOutOfTimeNote, phrase("The time ran out during the search for a fix.")});
  }

 private:
  // Each step has its own budget, and all of them together have the sum. So with the default
  // configuration a check ends within a minute, however slow the runs are.
  void plan_the_rest() {
    constexpr double kSecondsOfSlack = 7;
    constexpr double kLeastShareLeft = 0.35;
    if (!plan_.search.required_cases || !plan_.search.search_seconds) return;
    const double total = *plan_.search.search_seconds + plan_.triage.minimise_seconds +
                         plan_.repair.fix_seconds + kSecondsOfSlack;
    end_ = std::max(total, clock_.seconds() + kLeastShareLeft * total);
  }

  void explain_failure() {
    if (plan_.search.jobs > 1) build_ahead();
    listener_.on_counterexample(triage().preview());
    search_.run_rest();
    triage().complete(!search_.failed_a_sample());
    triage().look_past_extra_output(plan_.search);
  }

  void build_ahead() {
    if (plan_.triage.locate_crashes && plan_.triage.diagnose && verdict() == judge::Verdict::kWA)
      inspecting_.emplace([this] { executor_.runner().prepare_inspection(judge::Fill::kPattern); });
    if (builder_ != nullptr) editing_.emplace([this] { builder_->prepare(); });
  }

  void look_beyond_the_pass() {
    const judge::Trial* slowest = search_.slowest_pass();
    bool unmeasured = slowest != nullptr && explain::may_grow_riskily(executor_, *slowest);
    search_.run_in_spare_time([&] {
      if (unmeasured) risky_growth_ = explain::risky_growth(executor_, *slowest);
      unmeasured = false;
      own_notes_ = search::probe_beyond_limits(executor_);
    });
    if (unmeasured) {
      own_notes_.push_back(
          {"growth-unmeasured", phrase("The program uses much of the time limit, and no time was "
                                       "left to measure how its time grows.")});
    }
    if (!risky_growth_) return;
    own_notes_.push_back(
        {"slow-growth", phrase("The program uses much of the time limit, and its time grows faster "
                               "than the reference's. On a slower judge it may run out of time.")});
  }

  judge::Verdict verdict() const { return search_.failure().value().judgement.verdict; }

  // Once a warm run has misled, the check is about to start again.
  bool has_failure_to_explain() const {
    return search_.failure() && !(trusts_warm_runs_ && executor_.runner().warm_runs_discredited());
  }

  explain::Triage& triage() {
    if (triage_) return *triage_;
    if (verdict() == judge::Verdict::kRE) prove_tools(subject_);
    return triage_.emplace(executor_, plan_.triage, search_.failure().value());
  }

  // Naming a mistake takes answers to varied inputs, and the suite's are the most telling.
  void gather_answers() {
    if (plan_.triage.diagnose && executor_.problem().catalogue() != nullptr &&
        verdict() == judge::Verdict::kWA)
      search_.screen_suite(plan_.triage.minimise_seconds);
  }

  const Subject& subject_;
  repair::Builder* const builder_;  // Null if no fix is sought.
  const Stopwatch& clock_;
  double end_ = HUGE_VAL;  // On that clock.
  const CheckPlan& plan_;
  Listener& listener_;
  const bool trusts_warm_runs_;
  search::Executor executor_;
  search::Search search_;
  std::optional<explain::Triage> triage_;
  std::vector<Note> own_notes_;
  std::optional<explain::Growth> risky_growth_;
  std::optional<Background> inspecting_;
  std::optional<Background> editing_;
};

// Nothing if no fix is wanted, or the language cannot be edited.
std::optional<repair::Builder> builder_for(const Subject& subject, const CheckPlan& plan,
                                           const judge::Judge& judge) {
  const program::Source& source = subject.build.source;
  const std::optional<source::Dialect> dialect = subject.toolchain.dialect_of(source);
  if (!plan.repair.seeks_fix || plan.repair.fix_seconds <= 0 || !dialect) return std::nullopt;
  return std::make_optional<repair::Builder>(subject.toolchain, source, *dialect, judge);
}

void describe(const Subject& subject, const CheckPlan& plan, Findings& findings) {
  findings.problem = subject.problem.info();
  findings.submission = subject.build.source.file.string();
  findings.language = subject.build.source.language;
  findings.seed = plan.search.seed;
}

// Returns whether the work was interrupted.
bool until_interrupted(const std::function<void()>& work) {
  try {
    work();
    return false;
  } catch (const Interrupted&) {
    return true;
  }
}

Findings run_check(const Subject& subject, const CheckPlan& plan, Listener& listener,
                   const std::function<void(Check&)>& steps) {
  const Stopwatch clock;
  const program::Build& build = subject.build;
  Findings findings{{.verdict = judge::Verdict::kCE, .notes = build.notes}};
  if (build.program == nullptr) {
    prove_tools(subject);
    findings.message = build.message;
    describe(subject, plan, findings);
    return findings;
  }
  judge::Judge judge(subject.problem, subject.toolchain, build, subject.limits, subject.withheld);
  std::optional<repair::Builder> builder = builder_for(subject, plan, judge);
  std::optional<Check> latest;
  Check* check = nullptr;
  judge::with_warm_restart(judge, [&] {
    check = &latest.emplace(subject, judge, builder ? &*builder : nullptr, plan, listener, clock);
    const bool interrupted = until_interrupted([&] { steps(*check); });
    findings = check->findings(build.notes);
    findings.interrupted = interrupted;
  });
  describe(subject, plan, findings);
  findings.limits = judge.limits();
  if (!findings.interrupted && (!plan.search.suite.empty() || plan.triage.minimise_runs > 0))
    add_input_rules(subject.problem, check->extreme_passes(), findings);
  findings.seconds = clock.seconds();
  if (builder && !findings.interrupted && !findings.counterexamples.empty()) {
    listener.on_explained(findings);
    findings.interrupted = until_interrupted([&] { check->seek_fix(findings); });
  }
  return findings;
}

}  // namespace

CheckPlan configured_plan(const Yaml& config) {
  constexpr int64_t kMany = 1'000'000'000;
  const Yaml& search = config.at("search");
  search.allow_keys({"seed", "budget", "guided", "counterexamples", "cases_after_failure",
                     "overruns", "minimise_runs", "minimise_seconds"});
  CheckPlan plan;
  plan.search.seed = search.at("seed").integer(0, std::numeric_limits<int64_t>::max());
  plan.search.search_seconds = search.at("budget").number(0, kMany);
  if (!search.at("guided").boolean()) plan.search.steering = search::SearchPlan::Steering::kNone;
  plan.triage.most_counterexamples = search.at("counterexamples").integer(1, 100);
  plan.search.cases_after_failure = search.at("cases_after_failure").integer(0, 100'000);
  plan.search.most_overruns = static_cast<int>(search.at("overruns").integer(1, kMany));
  plan.triage.minimise_runs = search.at("minimise_runs").integer(0, kMany);
  plan.triage.minimise_seconds = search.at("minimise_seconds").number(0, kMany);
  const Yaml& fix = config.at("fix");
  fix.allow_keys({"budget", "edits", "survival_seconds", "survival_cases"});
  plan.repair.fix_seconds = fix.at("budget").number(0, kMany);
  plan.repair.fix_edits = fix.at("edits").integer(1, kMany);
  plan.repair.survival_seconds = fix.at("survival_seconds").number(0.1, kMany);
  plan.repair.survival_cases = fix.at("survival_cases").integer(1, kMany);
  return plan;
}

Findings find_failures(const Subject& subject, const CheckPlan& plan, Listener& listener) {
  return run_check(subject, plan, listener, &Check::find_failures);
}

Findings examine(const Subject& subject, const CheckPlan& plan) {
  Listener nobody;
  return run_check(subject, plan, nobody, &Check::examine);
}

Findings shrink(const Subject& subject, const std::string& input, const CheckPlan& plan,
                Listener& listener) {
  return run_check(subject, plan, listener,
                   [&](Check& check) { check.shrink(given_case(subject.problem, input)); });
}

Findings judge_input(const Subject& subject, const std::string& input) {
  Listener nobody;
  return shrink(subject, input, {.triage = {.diagnose = false}}, nobody);
}

}  // namespace grader::check
