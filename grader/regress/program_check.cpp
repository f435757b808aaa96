#include "grader/regress/program_check.h"

#include <algorithm>
#include <limits>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/regress/score_check.h"
#include "grader/search/search.h"

namespace grader::regress {
namespace {

bool is_among(judge::Verdict verdict, const std::vector<std::string>& codes) {
  return contains(codes, judge::verdict_code(verdict));
}

std::string trial_in_brief(const judge::Trial& trial) {
  return fmt::format("{} on {}", judge::verdict_code(trial.judgement.verdict), trial.test.name);
}

// Holds a program to its rules, and stops once no further case could change the outcome.
class RuleTracker : public judge::SuiteRules {
 public:
  struct Sighting {
    std::string brief;
    std::string reason;
  };

  // What the trials so far show.
  struct State {
    std::vector<const packages::VerdictRule*> unmet;
    size_t cases = 0;
    size_t unchecked = 0;
    // The rule that the last trial broke, if any.
    const packages::VerdictRule* broken = nullptr;
    // The first verdict that was not permitted, but came too late to count.
    std::string overlooked;
    Sighting last;
    std::optional<Sighting> first_failure;
    // The trial that last met a requirement.
    std::optional<Sighting> decisive;
  };

  RuleTracker(const std::vector<packages::VerdictRule>& rules, ScoreTracker& scores,
              int most_overruns)
      : rules_(rules), scores_(scores), most_overruns_(most_overruns) {}

  void start() override {
    state_ = {};
    overruns_ = 0;
    scores_.start();
    for (const packages::VerdictRule& rule : rules_) {
      if (!rule.required.empty()) state_.unmet.push_back(&rule);
    }
  }

  // A score takes every case that counts, however many of them are slow.
  bool is_due(size_t index) override {
    if (state_.broken != nullptr) return false;
    if (scores_.is_wanted() && scores_.is_due(index)) return true;
    const auto restricts = [](const packages::VerdictRule& rule) {
      return !rule.permitted.empty();
    };
    return overruns_ < most_overruns_ &&
           (!state_.unmet.empty() || std::ranges::any_of(rules_, restricts));
  }

  void record(size_t index, const judge::Trial& trial) override {
    scores_.record(index, trial.judgement);
    overruns_ += judge::is_overrun(trial.judgement.verdict) ? 1 : 0;
    const judge::Verdict verdict = trial.judgement.verdict;
    // It neither breaks a rule nor meets one.
    if (verdict == judge::Verdict::kUnchecked) {
      ++state_.unchecked;
      return;
    }
    ++state_.cases;
    state_.last = {trial_in_brief(trial), trial.judgement.reason.english};
    if (!trial.judgement.judges_message.empty())
      state_.last.reason += " " + trial.judgement.judges_message;
    for (const packages::VerdictRule& rule : rules_) {
      if (!rule.covers(trial.test) || rule.permitted.empty() || is_among(verdict, rule.permitted))
        continue;
      const bool settled = state_.first_failure && state_.unmet.empty();
      if (!rule.first_failure_decides || !settled) {
        state_.broken = &rule;
      } else if (state_.overlooked.empty()) {
        state_.overlooked = state_.last.brief;
      }
    }
    if (trial.judgement.failed() && !state_.first_failure) state_.first_failure = state_.last;
    const auto met = [&](const packages::VerdictRule* rule) {
      return rule->covers(trial.test) && is_among(verdict, rule->required);
    };
    if (std::erase_if(state_.unmet, met) > 0) state_.decisive = state_.last;
  }

  const State& state() const { return state_; }

 private:
  const std::vector<packages::VerdictRule>& rules_;
  ScoreTracker& scores_;
  const int most_overruns_;
  int overruns_ = 0;
  State state_;
};

// Adds up a program's time and score over the suite.
class SuiteTimer : public search::StopIfHopeless {
 public:
  SuiteTimer(const Problem& problem, ScoreTracker& scores)
      : search::StopIfHopeless(problem), scores_(scores) {}

  void start() override {
    scores_.start();
    search::StopIfHopeless::start();
    seconds = 0;
    cases = 0;
  }
  void record(size_t index, const judge::Trial& trial) override {
    search::StopIfHopeless::record(index, trial);
    scores_.record(index, trial.judgement);
    seconds += trial.judgement.cpu_seconds;
    ++cases;
  }

  double seconds = 0;
  size_t cases = 0;

 private:
  ScoreTracker& scores_;
};

check::Findings search_quietly(const check::Subject& subject, const check::CheckPlan& plan) {
  check::Listener nobody;
  check::Findings findings = check::find_failures(subject, plan, nobody);
  if (findings.interrupted) throw Interrupted();
  return findings;
}

std::string cases_in_brief(uint64_t checked, uint64_t unchecked) {
  const std::string text = with_commas(checked) + " cases";
  return unchecked == 0 ? text
                        : fmt::format("{} ({} more unchecked)", text, with_commas(unchecked));
}

std::string rule_in_brief(const std::vector<std::string>& codes,
                          const packages::VerdictRule& rule) {
  return join(codes, " or ") + (rule.cases.empty() ? "" : " on " + rule.cases);
}

// Such as "WA at area 20 (red-must-move)".
std::string findings_in_brief(const check::Findings& findings) {
  std::string text(judge::verdict_code(findings.verdict));
  if (findings.counterexamples.empty()) return text;
  const explain::Counterexample& first = findings.counterexamples.front();
  text += " at " + findings.problem.size_words(first.size).english;
  return first.mistakes.empty() ? text : text + " (" + join(first.mistakes, ", ") + ")";
}

RegressCheck as_pass(check::Findings found) {
  RegressCheck check;
  const check::Findings& findings = check.findings.emplace(std::move(found));
  if (findings.verdict == judge::Verdict::kUnchecked)
    throw HarnessError("the reference answered none of the cases, so no output was checked");
  if (findings.verdict != judge::Verdict::kAC) {
    check.fail("should pass, but gets " + findings_in_brief(findings));
    return check;
  }
  check.message = "no failure in " +
                  cases_in_brief(findings.cases_run - findings.unchecked, findings.unchecked);
  return check;
}

RegressCheck check_right_program(const check::Subject& subject, check::CheckPlan plan,
                                 ScoreTracker& scores) {
  SuiteTimer timer(subject.problem, scores);
  plan.search.rules = &timer;
  RegressCheck check = as_pass(search_quietly(subject, plan));
  if (check.failing()) return check;
  if (timer.cases > 0 && timer.cases == plan.search.suite.size()) {
    check.case_seconds = timer.seconds / static_cast<double>(timer.cases);
    scores.conclude(check);
  } else if (scores.is_wanted()) {
    check.warnings.emplace_back("the score is not checked, since only a part of the suite was run");
  }
  return check;
}

void explain_unmet_rule(const check::Subject& subject, const check::CheckPlan& plan,
                        const RuleTracker::State& suite, RegressCheck& check) {
  const packages::VerdictRule& rule = *suite.unmet.front();
  const std::string wanted = rule_in_brief(rule.required, rule);
  if (const auto& other = suite.first_failure) {
    check.fail(fmt::format("should get {}, but gets {} instead", wanted, other->brief));
    check.details = other->reason;
    return;
  }
  const check::Findings& findings = check.findings.emplace(search_quietly(subject, plan));
  check.fail(fmt::format("should get {}, but none of the suite's {} catches it; {}", wanted,
                         cases_in_brief(suite.cases, suite.unchecked),
                         judge::is_failure(findings.verdict)
                             ? "the search finds " + findings_in_brief(findings)
                             : "nor does the search"));
}

RegressCheck check_wrong_program(const check::Subject& subject,
                                 const std::vector<packages::VerdictRule>& rules,
                                 const check::CheckPlan& plan, ScoreTracker& scores) {
  judge::Judge judge(subject.problem, subject.toolchain, subject.build, subject.limits);
  RuleTracker tracker(rules, scores, plan.search.most_overruns);
  judge::run_suite(judge, plan.search.suite, tracker,
                   {plan.search.jobs, std::numeric_limits<int>::max()});
  const RuleTracker::State& suite = tracker.state();
  RegressCheck check;
  if (const packages::VerdictRule* rule = suite.broken) {
    check.fail(fmt::format("may get only {}, but gets {}", rule_in_brief(rule->permitted, *rule),
                           suite.last.brief));
    check.details = suite.last.reason;
  } else if (!suite.unmet.empty()) {
    explain_unmet_rule(subject, plan, suite, check);
  } else if (suite.decisive) {
    check.message = "caught: " + suite.decisive->brief;
  } else if (rules.front().partial) {
    check.message = suite.first_failure ? "the first failure is " + suite.first_failure->brief
                                        : "every output is accepted";
  } else {
    check.message = "only permitted verdicts in " + cases_in_brief(suite.cases, suite.unchecked);
  }
  if (!suite.overlooked.empty())
    check.warnings.push_back("after the failure that gives its verdict, it also gets " +
                             suite.overlooked);
  if (scores.is_wanted() && !check.failing()) scores.conclude(check);
  return check;
}

}  // namespace

RegressCheck check_library_test(const check::Subject& subject, const check::CheckPlan& plan,
                                bool passed_before) {
  RegressCheck check = as_pass(search_quietly(subject, plan));
  if (subject.build.program == nullptr) check.message = "does not compile";
  if (passed_before && !check.failing())
    check.message = "unchanged; a new search finds " + check.message;
  return check;
}

RegressCheck check_program(const check::Subject& subject, const packages::KnownSubmission& known,
                           const check::CheckPlan& plan) {
  const packages::VerdictRule& category = known.rules.front();
  if (subject.build.program == nullptr) {
    if (contains(category.required, "CE") || contains(category.permitted, "CE"))
      return {.message = "does not compile, as expected"};
    RegressCheck check{.findings = search_quietly(subject, plan)};
    check.fail("does not compile");
    return check;
  }
  if (category.required == std::vector<std::string>{"CE"})
    return {.status = RegressCheck::Status::kFailed, .message = "should not compile, but does"};
  ScoreTracker scores(subject.problem.info(), plan.search.suite, known.rules);
  return known.must_pass() ? check_right_program(subject, plan, scores)
                           : check_wrong_program(subject, known.rules, plan, scores);
}

}  // namespace grader::regress
