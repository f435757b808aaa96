#include "grader/base/text.h"
#include "grader/report/class_summary.h"
#include "grader/report/gradebook.h"

namespace grader::report {

GradebookFile canvas_csv(const course::ClassResults& results) {
  course::CanvasColumn column = results.canvas.value_or(course::CanvasColumn{});
  const bool known = !column.heading.empty();
  if (!known) column = {class_title(results), score_text(results.max_score())};
  const double points = gradebook_number(column.points).value_or(0);
  const double factor = points > 0 ? points / results.max_score() : 1;
  std::vector<course::CsvRow> rows{
      {"Student", "ID", "SIS User ID", "SIS Login ID", "Section", column.heading},
      {"Points Possible", "", "", "", "", column.points}};
  MarkKeeper keeper;
  std::vector<std::string> left_out;
  for (const course::StudentResult& student : results.students) {
    const course::Student& who = student.student;
    const auto mark = column.marks.find(who.canvas_id);
    const std::string there = mark == column.marks.end() ? "" : mark->second;
    const std::optional<double> total = student.total();
    // An empty cell would erase a mark, and a zero could replace one that we have not seen.
    if (there.empty() && !total) continue;
    if (there.empty() && !has_real_score(student) && !(known && column.fresh)) {
      left_out.push_back(who.name);
      continue;
    }
    const std::string ours = total ? score_text(*total * factor) : there;
    rows.push_back({who.name, who.canvas_id, who.id, who.login, who.section,
                    keeper.settle(student, there, ours)});
  }
  GradebookFile file{course::csv_text(rows), keeper.warnings("canvas.csv")};
  if (results.canvas && !known) {
    file.warnings.push_back(
        phrase("No column of the Canvas export is clearly this assignment's, so canvas.csv has a "
               "new one, '{}'. To fill in one that exists, name it with --column.",
               column.heading));
  }
  if (known && !left_out.empty()) {
    file.warnings.push_back(
        phrase("canvas.csv leaves out those with no program, who may have been given a mark since "
               "the export: {}. With a fresh export as --roster, they get a 0.",
               clip(join(left_out, ", "), 600)));
  }
  return file;
}

}  // namespace grader::report
