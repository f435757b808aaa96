#include "grader/regress/program_check.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/judge/pool.h"

namespace grader {
namespace {

bool is_among(Verdict verdict, const std::vector<std::string>& codes) {
  return std::find(codes.begin(), codes.end(), verdict_code(verdict)) != codes.end();
}

// What the trials so far show about a program's rules.
class RuleTracker {
 public:
  RuleTracker(const std::vector<VerdictRule>& rules, int most_overruns)
      : rules_(rules), overruns_left_(most_overruns) {
    for (const VerdictRule& rule : rules) {
      if (!rule.required.empty()) unmet_.push_back(&rule);
    }
  }

  // Returns whether further cases could change the outcome, and are worth their cost.
  bool record(Trial trial) {
    const Verdict verdict = trial.judgement.verdict;
    for (const VerdictRule& rule : rules_) {
      if (rule.covers(trial.test) && !rule.permitted.empty() &&
          !is_among(verdict, rule.permitted)) {
        broken_ = &rule;
      }
    }
    const auto met = [&](const VerdictRule* rule) {
      return rule->covers(trial.test) && is_among(verdict, rule->required);
    };
    if (std::erase_if(unmet_, met) > 0) decisive_ = trials_.size();
    trials_.push_back(std::move(trial));
    overruns_left_ -= is_overrun(verdict);
    const bool restricted = std::any_of(rules_.begin(), rules_.end(),
                                        [](const auto& rule) { return !rule.permitted.empty(); });
    return broken_ == nullptr && overruns_left_ > 0 && (restricted || !unmet_.empty());
  }

  const std::vector<Trial>& trials() const { return trials_; }
  // The rule that the last trial broke, if any.
  const VerdictRule* broken() const { return broken_; }
  const VerdictRule* unmet() const { return unmet_.empty() ? nullptr : unmet_.front(); }
  // The trial that last met a requirement.
  const Trial* decisive() const { return decisive_ ? &trials_[*decisive_] : nullptr; }

 private:
  const std::vector<VerdictRule>& rules_;
  std::vector<const VerdictRule*> unmet_;
  const VerdictRule* broken_ = nullptr;
  std::optional<size_t> decisive_;
  std::vector<Trial> trials_;
  int overruns_left_;
};

RuleTracker run_suite_by_rules(const Subject& subject, const std::vector<VerdictRule>& rules,
                               const HuntPlan& plan, size_t cases) {
  Judge judge(subject.problem, subject.toolchain, subject.build, subject.limits);
  const auto run_once = [&] {
    RuleTracker tracker(rules, plan.most_overruns);
    size_t next = 0;
    run_in_order(plan.jobs, [&]() -> Task {
      if (next == cases) return {};
      return [&, &test = plan.suite[next++]]() -> Delivery {
        return [&, trial = Trial{test, judge.judge(test)}] { return tracker.record(trial); };
      };
    });
    return tracker;
  };
  RuleTracker tracker = run_once();
  return judge.warm_runs_discredited() ? run_once() : tracker;
}

Findings hunt_after(const Subject& subject, HuntPlan plan, const std::vector<Trial>& known) {
  plan.known = known;
  Listener nobody;
  Findings findings = hunt(subject, plan, nobody);
  if (findings.interrupted) throw Interrupted();
  return findings;
}

std::string trial_in_brief(const Trial& trial) {
  return fmt::format("{} on {}", verdict_code(trial.judgement.verdict), trial.test.name);
}

std::string rule_in_brief(const std::vector<std::string>& codes, const VerdictRule& rule) {
  return join(codes, " or ") + (rule.cases.empty() ? "" : " on " + rule.cases);
}

// Such as "WA at area 20 (red-must-move)".
std::string findings_in_brief(const Findings& findings) {
  std::string text(verdict_code(findings.verdict));
  if (findings.counterexamples.empty()) return text;
  const Counterexample& first = findings.counterexamples.front();
  text += fmt::format(" at {} {}", findings.problem.size_noun.english, first.size);
  return first.mistakes.empty() ? text : text + " (" + join(first.mistakes, ", ") + ")";
}

RegressCheck check_right_program(const Subject& subject, const std::vector<VerdictRule>& rules,
                                 const HuntPlan& plan) {
  const size_t cases = std::min<uint64_t>(plan.suite.size(), plan.cases.value_or(UINT64_MAX));
  const RuleTracker suite = run_suite_by_rules(subject, rules, plan, cases);
  RegressCheck check;
  const Findings& findings = check.findings.emplace(hunt_after(subject, plan, suite.trials()));
  if (findings.verdict != Verdict::kAC) {
    check.fail("should pass, but gets " + findings_in_brief(findings));
    return check;
  }
  check.message = fmt::format("no failure in {} cases", with_commas(findings.cases_run));
  if (cases > 0 && cases == plan.suite.size()) {
    double total = 0;
    for (const Trial& trial : suite.trials()) total += trial.judgement.cpu_seconds;
    check.case_seconds = total / static_cast<double>(cases);
  }
  return check;
}

void explain_unmet_rule(const Subject& subject, const HuntPlan& plan, const RuleTracker& suite,
                        RegressCheck& check) {
  const std::string wanted = rule_in_brief(suite.unmet()->required, *suite.unmet());
  const std::vector<Trial>& trials = suite.trials();
  const auto other = std::find_if(trials.begin(), trials.end(),
                                  [](const Trial& trial) { return trial.judgement.failed(); });
  if (other != trials.end()) {
    check.fail(fmt::format("should get {}, but gets {} instead", wanted, trial_in_brief(*other)));
    check.details = other->judgement.reason.english;
    return;
  }
  const Findings& findings = check.findings.emplace(hunt_after(subject, plan, trials));
  check.fail(fmt::format("should get {}, but none of the suite's {} cases catches it; {}", wanted,
                         with_commas(trials.size()),
                         findings.verdict == Verdict::kAC
                             ? "nor does the search"
                             : "the search finds " + findings_in_brief(findings)));
}

RegressCheck check_wrong_program(const Subject& subject, const std::vector<VerdictRule>& rules,
                                 const HuntPlan& plan) {
  const RuleTracker suite = run_suite_by_rules(subject, rules, plan, plan.suite.size());
  RegressCheck check;
  if (const VerdictRule* rule = suite.broken()) {
    check.fail(fmt::format("may get only {}, but gets {}", rule_in_brief(rule->permitted, *rule),
                           trial_in_brief(suite.trials().back())));
    check.details = suite.trials().back().judgement.reason.english;
  } else if (suite.unmet() != nullptr) {
    explain_unmet_rule(subject, plan, suite, check);
  } else if (const Trial* decisive = suite.decisive()) {
    check.message = "caught: " + trial_in_brief(*decisive);
  } else {
    check.message = fmt::format("only permitted verdicts in {} cases", suite.trials().size());
  }
  return check;
}

}  // namespace

RegressCheck check_program(const Subject& subject, const std::vector<VerdictRule>& rules,
                           const HuntPlan& plan) {
  if (subject.build.program == nullptr) {
    RegressCheck check{.findings = hunt_after(subject, plan, {})};
    check.fail("does not compile");
    return check;
  }
  const bool must_pass = rules.front().permitted == std::vector<std::string>{"AC"};
  return must_pass ? check_right_program(subject, rules, plan)
                   : check_wrong_program(subject, rules, plan);
}

}  // namespace grader
