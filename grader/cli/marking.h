#pragma once

#include <string>
#include <vector>

#include "grader/cli/grade_intake.h"
#include "grader/cli/options.h"
#include "grader/course/problem_grader.h"
#include "grader/course/scoring/adjustments.h"
#include "grader/course/scoring/assignment.h"

namespace grader::cli {

// What stands between the programs' scores and the gradebook: lateness, the teacher's adjustments,
// and the gradebook's own column or scale.
class Marking {
 public:
  // --adjustments and --column.
  std::vector<Option> options();

  // Before any program is run, so that a fault shows at once. Marks the files that the teacher has
  // chosen, and keeps the adjustments in `out`.
  void prepare(const course::Assignment& assignment, const ClassIntake& intake,
               const std::vector<course::ProblemGrader>& graders,
               std::vector<course::HandIn>& hand_ins, const fs::path& out);

  void apply(course::ClassResults& results) const;

 private:
  fs::path file_;
  std::string column_name_;

  std::vector<course::Adjustment> adjustments_;
  std::optional<course::LateRule> late_rule_;
  std::optional<course::CanvasColumn> column_;
  course::Scale scale_;
  std::string fingerprint_;
};

// Applies the shards' adjustments or those in `out`, whichever were saved later, and keeps them.
void adjust_merged(course::ClassResults& results, const std::vector<fs::path>& shards,
                   const fs::path& out);

}  // namespace grader::cli
