#pragma once

#include <string>
#include <vector>

#include "grader/course/csv.h"

namespace grader::course {

// A word that Moodle takes in place of a number, and the least percentage that earns it.
struct ScaleStep {
  std::string word;
  double from = 0;
};
using Scale = std::vector<ScaleStep>;  // Ascending.

// Empty if the worksheet takes numbers. Its words share the range evenly, unless `chosen` gives
// their percentages. Throws UsageError if that has a word which the worksheet lacks.
Scale worksheet_scale(const std::vector<CsvRow>& worksheet, Scale chosen);

}  // namespace grader::course
