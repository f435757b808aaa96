#include "grader/regress/program_check.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/search/search.h"

namespace grader::regress {
namespace {

bool is_among(judge::Verdict verdict, const std::vector<std::string>& codes) {
  return std::find(codes.begin(), codes.end(), judge::verdict_code(verdict)) != codes.end();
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
    std::vector<const outside::VerdictRule*> unmet;
    size_t cases = 0;
    size_t unchecked = 0;
    // The rule that the last trial broke, if any.
    const outside::VerdictRule* broken = nullptr;
    Sighting last;
    std::optional<Sighting> first_failure;
    // The trial that last met a requirement.
    std::optional<Sighting> decisive;
  };

  explicit RuleTracker(const std::vector<outside::VerdictRule>& rules) : rules_(rules) {}

  void start() override {
    state_ = {};
    for (const outside::VerdictRule& rule : rules_) {
      if (!rule.required.empty()) state_.unmet.push_back(&rule);
    }
  }

  bool is_due(size_t /*index*/) override {
    const auto restricts = [](const outside::VerdictRule& rule) { return !rule.permitted.empty(); };
    return state_.broken == nullptr &&
           (!state_.unmet.empty() || std::ranges::any_of(rules_, restricts));
  }

  void record(size_t /*index*/, const judge::Trial& trial) override {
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
    if (trial.judgement.failed() && !state_.first_failure) state_.first_failure = state_.last;
    for (const outside::VerdictRule& rule : rules_) {
      if (rule.covers(trial.test) && !rule.permitted.empty() &&
          !is_among(verdict, rule.permitted)) {
        state_.broken = &rule;
      }
    }
    const auto met = [&](const outside::VerdictRule* rule) {
      return rule->covers(trial.test) && is_among(verdict, rule->required);
    };
    if (std::erase_if(state_.unmet, met) > 0) state_.decisive = state_.last;
  }

  const State& state() const { return state_; }

 private:
  const std::vector<outside::VerdictRule>& rules_;
  State state_;
};

// Adds up a program's time over the suite.
class SuiteTimer : public search::StopIfHopeless {
 public:
  using search::StopIfHopeless::StopIfHopeless;

  void start() override {
    search::StopIfHopeless::start();
    seconds = 0;
    cases = 0;
  }
  void record(size_t index, const judge::Trial& trial) override {
    search::StopIfHopeless::record(index, trial);
    seconds += trial.judgement.cpu_seconds;
    ++cases;
  }

  double seconds = 0;
  size_t cases = 0;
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

std::string rule_in_brief(const std::vector<std::string>& codes, const outside::VerdictRule& rule) {
  return join(codes, " or ") + (rule.cases.empty() ? "" : " on " + rule.cases);
}

// Such as "WA at area 20 (red-must-move)".
std::string findings_in_brief(const check::Findings& findings) {
  std::string text(judge::verdict_code(findings.verdict));
  if (findings.counterexamples.empty()) return text;
  const explain::Counterexample& first = findings.counterexamples.front();
  text += fmt::format(" at {} {}", findings.problem.size_noun.english, first.size);
  return first.mistakes.empty() ? text : text + " (" + join(first.mistakes, ", ") + ")";
}

RegressCheck check_right_program(const check::Subject& subject, check::CheckPlan plan) {
  SuiteTimer timer(subject.problem);
  plan.rules = &timer;
  RegressCheck check;
  const check::Findings& findings = check.findings.emplace(search_quietly(subject, plan));
  if (findings.verdict == judge::Verdict::kUnchecked)
    throw HarnessError("the reference answered none of the cases, so no output was checked");
  if (findings.verdict != judge::Verdict::kAC) {
    check.fail("should pass, but gets " + findings_in_brief(findings));
    return check;
  }
  check.message = "no failure in " +
                  cases_in_brief(findings.cases_run - findings.unchecked, findings.unchecked);
  if (timer.cases > 0 && timer.cases == plan.suite.size())
    check.case_seconds = timer.seconds / static_cast<double>(timer.cases);
  return check;
}

void explain_unmet_rule(const check::Subject& subject, const check::CheckPlan& plan,
                        const RuleTracker::State& suite, RegressCheck& check) {
  const outside::VerdictRule& rule = *suite.unmet.front();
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
                                 const std::vector<outside::VerdictRule>& rules,
                                 const check::CheckPlan& plan) {
  judge::Judge judge(subject.problem, subject.toolchain, subject.build, subject.limits);
  RuleTracker tracker(rules);
  judge::run_suite(judge, plan.suite, tracker, {plan.jobs, plan.most_overruns});
  const RuleTracker::State& suite = tracker.state();
  RegressCheck check;
  if (const outside::VerdictRule* rule = suite.broken) {
    check.fail(fmt::format("may get only {}, but gets {}", rule_in_brief(rule->permitted, *rule),
                           suite.last.brief));
    check.details = suite.last.reason;
  } else if (!suite.unmet.empty()) {
    explain_unmet_rule(subject, plan, suite, check);
  } else if (suite.decisive) {
    check.message = "caught: " + suite.decisive->brief;
  } else {
    check.message = "only permitted verdicts in " + cases_in_brief(suite.cases, suite.unchecked);
  }
  return check;
}

}  // namespace

RegressCheck check_program(const check::Subject& subject,
                           const std::vector<outside::VerdictRule>& rules,
                           const check::CheckPlan& plan) {
  if (subject.build.program == nullptr) {
    RegressCheck check{.findings = search_quietly(subject, plan)};
    check.fail("does not compile");
    return check;
  }
  const bool must_pass = rules.front().permitted == std::vector<std::string>{"AC"};
  return must_pass ? check_right_program(subject, plan) : check_wrong_program(subject, rules, plan);
}

}  // namespace grader::regress
