#pragma once

#include <vector>

#include "grader/regress/results.h"

namespace grader {

inline constexpr const char* kStoredCasesCheck = "stored-cases";
inline constexpr const char* kStrengthCheck = "suite-strength";

struct CaseAudit {
  RegressCheck check;
  // The fixed suite and the saved cases, less those at fault: nobody is judged on a case whose
  // answer is in doubt. Empty if the suite cannot be made.
  std::vector<Case> suite;
};

// Validates the problem's stored cases and `saved`, and has the checker compare each stored
// answer with the reference's.
CaseAudit audit_cases(const Problem& problem, const std::vector<Case>& saved, int jobs);

// Fails if a known mistake is caught by no case of the suite.
RegressCheck check_strength(const Problem& problem, const std::vector<Case>& suite);

}  // namespace grader
