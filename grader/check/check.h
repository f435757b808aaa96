#pragma once

#include <string>

#include "grader/base/yaml.h"
#include "grader/check/findings.h"
#include "grader/judge/judge.h"
#include "grader/repair/plan.h"

namespace grader::check {

// A build of a program, for a problem. If it failed, every check gives CE.
struct Subject {
  const Problem& problem;
  const program::Toolchain& toolchain;
  program::Build build;
  judge::LimitOverrides limits;
  judge::Withheld withheld;
};

struct CheckPlan {
  search::SearchPlan search;
  explain::TriagePlan triage;
  repair::RepairPlan repair;
};

// The plan that the configuration describes, with no cases yet. It seeks no fix.
CheckPlan configured_plan(const Yaml& config);

// Hears how a check is going. Calls come often and from any thread, but never overlap.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void on_progress(const search::Progress& /*progress*/) {}
  // The first failure, minimised as far as was cheap, while the check goes on.
  virtual void on_counterexample(const explain::Counterexample& /*found*/) {}
  // All the findings but the fixes, just before the search for those.
  virtual void on_explained(const Findings& /*findings*/) {}
  // The same with the best fix, while others are sought.
  virtual void on_first_fix(const Findings& /*findings*/) {}
};

// Runs the plan's cases and searches on, then minimises, tells apart and explains the failures,
// and last seeks a fix.
// When interrupted, it returns the findings so far, as the functions below do.
Findings find_failures(const Subject& subject, const CheckPlan& plan, Listener& listener);

// Runs the whole suite by the plan's rules, and searches on only if it passes. Then it minimises
// and explains the failure that gives the verdict, unless that is a costly overrun.
Findings examine(const Subject& subject, const CheckPlan& plan);

// Minimises and explains the failure on `input`, which is in clean form. AC if it passes.
Findings shrink(const Subject& subject, const std::string& input, const CheckPlan& plan,
                Listener& listener);

// Judges `input`, which is in clean form, in a fresh process. The trial is in Findings::replayed,
// and a failure is reported as it stands.
Findings judge_input(const Subject& subject, const std::string& input);

}  // namespace grader::check
