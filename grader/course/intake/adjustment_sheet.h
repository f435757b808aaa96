#pragma once

#include "grader/course/intake/adjustments_file.h"

namespace grader::course {

// Where one decision stands in the adjustments.
struct CellPlace {
  std::string student;
  std::string problem;  // Empty for the whole assignment.
  std::string column;
  // What tells several of one column apart: a note's line, a lateness's work, or the value of a
  // `work` or a `show`.
  std::string at;

  auto operator<=>(const CellPlace&) const = default;  // NOLINT(modernize-use-nullptr)
};

// The adjustments as cells to be changed one by one. Whether the values make sense is for
// read_adjustments to say.
class AdjustmentSheet {
 public:
  // Empty `bytes` give no rows. Throws UsageError if they are no such table.
  AdjustmentSheet(std::string_view bytes, const std::string& origin,
                  const std::vector<Student>& students, const std::vector<GradedProblem>& problems,
                  const std::vector<ManualPart>& parts);

  std::string get(const CellPlace& place) const;
  // An empty value removes it. Throws UsageError for an unknown column.
  void set(const CellPlace& place, const std::string& value);

  // The rows as CSV, in their order.
  std::string text() const;
  // Changes with the files, hand-ins and cases that are chosen.
  std::string choices_fingerprint() const;

 private:
  CellPlace usual_form(CellPlace place) const;
  bool holds(const AdjustmentCells& row, const CellPlace& place) const;

  std::vector<std::string> columns_;
  std::string only_problem_;  // If its score is the total.
  std::vector<AdjustmentCells> rows_;
};

}  // namespace grader::course
