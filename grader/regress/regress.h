#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "grader/check/check.h"
#include "grader/regress/history.h"
#include "grader/regress/inventory.h"
#include "grader/regress/results.h"

namespace grader {

// What a regression run needs from the command line. Calls never overlap.
class RegressHost {
 public:
  virtual ~RegressHost() = default;
  virtual std::unique_ptr<Problem> open_problem(const RegressProblem& listed) const = 0;
  virtual std::vector<Case> saved_cases(const Problem& problem) const = 0;
  // Each check comes here once, in order, to be given its commands and to be shown.
  virtual void on_check(const RegressProblem& listed, RegressCheck& check) const = 0;
};

struct RegressPlan {
  std::vector<RegressProblem> problems;
  // The ids of the checks to make, from among check_ids(problems).
  std::vector<std::string> chosen;
  // For each program. Its suite and replays are filled in.
  CheckPlan hunt;
  LimitOverrides limits;
  Baseline baseline;
  KnownFailures known_failures;
  // If not empty, new counterexamples go into a folder for each problem within this one.
  fs::path save_into;
};

// In the order that they are made. The strength of a suite is checked only with a catalogue.
std::vector<std::string> check_ids(const std::vector<RegressProblem>& problems);

// Those of the named problems whose id contains one of `fragments`; an empty list allows any.
// None at all if those problems have no program that can be run.
std::vector<std::string> select_checks(std::vector<RegressProblem> problems,
                                       const std::vector<std::string>& names,
                                       const std::vector<std::string>& fragments);

// A fault of the harness spoils only the checks that it touches. When interrupted, it returns
// the results so far.
RegressResults regress(const RegressPlan& plan, const Toolchain& toolchain,
                       const RegressHost& host);

}  // namespace grader
