#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grader/course/scoring/class_results.h"

// The stored formats that docs/formats.md describes. The readers throw a UsageError that starts
// with `origin` for a file that is damaged or of a newer format.
namespace grader::course {

inline const std::vector<std::string> kStatusNames{"graded", "no-code", "refused", "absent",
                                                   "judge-error"};

// What has been learnt about one program on one problem, kept so that a run can resume and a
// regrade repeats nothing.
struct CachedResult {
  std::map<std::string, CaseOutcome> outcomes;  // By the case's key.
  std::optional<check::Findings> findings;
  // Stands for the cases and the settings that led to `findings`.
  std::string findings_key;
  // The budgets of the search for a fix that the findings had; 0 if they had none.
  uint64_t fix_edits = 0;
  uint64_t survival_cases = 0;
};

std::string class_as_json(const ClassResults& results);
ClassResults class_from_json(std::string_view bytes, const std::string& origin);

std::string cached_result_as_json(const CachedResult& cached);
CachedResult cached_result_from_json(std::string_view bytes, const std::string& origin);

}  // namespace grader::course
