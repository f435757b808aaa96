#pragma once

#include <string>
#include <vector>

#include "grader/check/events.h"
#include "grader/check/findings.h"
#include "grader/check/plan.h"
#include "grader/judge/judge.h"

namespace grader {

// A build of a program, for a problem. If it failed, every hunt gives CE.
struct Subject {
  const Problem& problem;
  const Toolchain& toolchain;
  Build build;
  LimitOverrides limits;
};

// Runs the plan's cases and searches on, then minimises, tells apart and explains the failures.
// When interrupted, it returns the findings so far.
Findings hunt(const Subject& subject, const HuntPlan& plan, Listener& listener);

// Runs the whole suite by the plan's rules, and searches on only if it passes. Then it minimises
// and explains the failure that gives the verdict, unless that is an overrun, which is costly to
// repeat.
Findings examine(const Subject& subject, const HuntPlan& plan);

// Minimises and explains the failure on `input`, which is in clean form. AC if it passes.
Findings shrink(const Subject& subject, const std::string& input, const HuntPlan& plan,
                Listener& listener);

// Judges `input`, which is in clean form, in a fresh process. The trial is in Findings::replayed,
// and a failure is reported as it stands.
Findings judge_input(const Subject& subject, const std::string& input);

// Like hunt, but the search looks for the input that takes the program longest.
Findings hunt_slowest(const Subject& subject, const HuntPlan& plan, Listener& listener);

}  // namespace grader
