#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/regress/inventory.h"
#include "grader/regress/results.h"

namespace grader::regress {

// What an earlier run says about one check.
struct EarlierCheck {
  RegressCheck::Status status = RegressCheck::Status::kPassed;
  std::vector<std::string> counterexamples;
  std::optional<double> case_seconds;
};

// Both are keyed by RegressCheck::id.
using Baseline = std::map<std::string, EarlierCheck>;
using KnownFailures = std::map<std::string, std::string>;

// Reads the list of known failures and their reasons. Throws UsageError, also for an entry that
// names no check of the problems.
KnownFailures load_known_failures(const fs::path& file,
                                  const std::vector<RegressProblem>& problems);

// The check's earlier counterexamples that are still valid inputs.
std::vector<Case> baseline_cases(const Baseline& baseline, const std::string& id,
                                 const Problem& problem);

// Marks a finished check as known, newly failing, newly passing or slower.
void compare_with_history(RegressCheck& check, const Baseline& baseline,
                          const KnownFailures& known);

}  // namespace grader::regress
