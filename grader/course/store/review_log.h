#pragma once

#include "grader/course/intake/adjustment_sheet.h"

namespace grader::course {

// One change that was made in the review page. That of a setting has no student, and its option as
// the column.
struct LoggedChange {
  CellPlace place;
  std::string before;
  std::string after;
  std::string time;  // In UTC, as 2024-03-01T10:00:00Z.
};

// The oldest first. A damaged line is left out. Throws UsageError for a newer
// format.
std::vector<LoggedChange> read_review_log(const fs::path& results);

// Gives each the present time.
void add_to_review_log(const fs::path& results, const std::vector<LoggedChange>& changes);

}  // namespace grader::course
