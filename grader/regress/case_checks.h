#pragma once

#include <unordered_set>
#include <vector>

#include "grader/regress/results.h"

namespace grader::regress {

inline constexpr const char* kStoredCasesCheck = "stored-cases";
inline constexpr const char* kStrengthCheck = "suite-strength";
inline constexpr const char* kGapsCheck = "suite-gaps";

struct CaseAudit {
  RegressCheck check;
  // The fixed suite and the saved cases, less those at fault: nobody is judged on a case whose
  // answer is in doubt. Empty if the suite cannot be made.
  Suite suite;
  // The content names of its inputs.
  std::unordered_set<std::string> inputs;
};

// Validates the problem's stored cases and `saved`, and has the checker compare each stored
// answer with the reference's.
CaseAudit audit_cases(const Problem& problem, const std::vector<Case>& saved, int jobs);

// Fails if a known mistake is caught by no case of the suite.
RegressCheck check_strength(const Problem& problem, const Suite& suite);

}  // namespace grader::regress
