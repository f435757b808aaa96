#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/course/csv.h"
#include "grader/course/scoring/lateness.h"

namespace grader::course {

// Where a Moodle grading worksheet has what, in whatever language.
struct WorksheetColumns {
  size_t grade = 0;  // The maximum, or the scale's words, are in the next.
  std::optional<size_t> handed_in;
  std::optional<size_t> comments;
};

// Nothing unless `header` is a worksheet's.
std::optional<WorksheetColumns> worksheet_columns(const CsvRow& header);

// What the worksheet says of when each participant handed in, by their number.
std::map<std::string, Timing> worksheet_timings(const std::vector<CsvRow>& worksheet);

}  // namespace grader::course
