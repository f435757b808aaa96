#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/course/csv.h"

namespace grader::course {

// One assignment of a Canvas gradebook, with its cells as they were exported.
struct CanvasColumn {
  std::string heading;  // "Week 3 (555)". Empty for an assignment that Canvas does not have yet.
  std::string points;
  std::map<std::string, std::string> marks;  // Those that are there, by Canvas's id.
  // False if the export was kept from an earlier run, so that marks may have been entered since.
  bool fresh = true;
};

// The column of Canvas's ids, if `header` is that of a gradebook export.
std::optional<size_t> canvas_id_column(const CsvRow& header);

// The assignments of such an export.
std::vector<CanvasColumn> canvas_columns(const CsvRow& header, const std::vector<CsvRecord>& body);

// The column that the teacher names by its title, its id or both. Throws UsageError.
CanvasColumn named_canvas_column(const std::vector<CanvasColumn>& columns, const std::string& name);

// The one column that goes by the first of `titles` that any does, or else the only column if
// nobody has a mark in it. Otherwise one with no heading: a guess could overwrite other marks.
CanvasColumn likely_canvas_column(const std::vector<CanvasColumn>& columns,
                                  const std::vector<std::string>& titles);

}  // namespace grader::course
