#pragma once

#include <string>
#include <vector>

#include "grader/course/scoring/score_changes.h"
#include "grader/report/check_report.h"

// What a run did to the results that were there before it.
namespace grader::report {

inline constexpr const char* kChangesFile = "changes.csv";

// How many students' work was kept, and each change.
std::string changes_as_text(const std::vector<course::ScoreChange>& changes,
                            const course::ClassResults& results, const ReportStyle& style);

std::string changes_csv(const std::vector<course::ScoreChange>& changes, Locale locale);

}  // namespace grader::report
