#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "grader/check/check.h"
#include "grader/regress/history.h"
#include "grader/regress/inventory.h"
#include "grader/regress/results.h"
#include "grader/repair/gap_search.h"

namespace grader::regress {

struct RegressPlan {
  std::vector<RegressProblem> problems;
  // The ids of the checks to make, from among check_ids().
  std::vector<std::string> chosen;
  // For each program. Its suite and replays are filled in.
  check::CheckPlan check;
  judge::LimitOverrides limits;
  Baseline baseline;
  KnownFailures known_failures;
  // If set, each suite is also measured against edits of a right program.
  std::optional<repair::GapPlan> gaps;
  // If not empty, new counterexamples go into a folder for each problem within this one.
  fs::path save_into;
};

// In the order that they are made. The strength of a suite is checked only with a catalogue, or a
// reference that can be traced.
std::vector<std::string> check_ids(const std::vector<RegressProblem>& problems, bool with_gaps);

// Those of the named problems whose id contains one of `fragments`; an empty list allows any.
// None at all if those problems have no program that can be run.
std::vector<std::string> select_checks(std::vector<RegressProblem> problems,
                                       const std::vector<std::string>& names,
                                       const std::vector<std::string>& fragments, bool with_gaps);

struct OpenedProblem {
  std::unique_ptr<Problem> problem;
  std::vector<Case> saved_cases;
  // Why there is no problem, if there is none.
  RegressCheck failure;
  // As failed_tool_tests() gives them.
  std::vector<std::string> tool_faults;
};

// Stores those of the check's findings whose inputs' content names are not `known`.
void save_counterexamples(const fs::path& folder, const std::unordered_set<std::string>& known,
                          RegressCheck& check);

using CheckSink = std::function<void(RegressCheck)>;

// Makes one problem's chosen checks and hands them to `sink` in order, one call at a time. A fault
// of the harness spoils only the checks that it touches. Throws Interrupted.
void regress(const RegressProblem& listed, const OpenedProblem& opened, const RegressPlan& plan,
             const program::Toolchain& toolchain, const CheckSink& sink);

}  // namespace grader::regress
