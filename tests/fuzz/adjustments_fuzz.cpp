#include <algorithm>
#include <set>

#include "grader/base/encoding.h"
#include "grader/course/intake/adjustments_file.h"
#include "tests/fuzz/fuzz_target.h"

namespace grader::course {
namespace {

const std::vector<Student> kClass{{.name = "Student A", .id = "1", .login = "sa"},
                                  {.name = "Student B (007)", .id = "007"},
                                  {.name = "Student B (8)", .id = "8"},
                                  {.name = "Student C", .email = "b@example.org"},
                                  {.name = "Student D", .moodle_id = "12"},
                                  {.name = "김하나", .canvas_id = "34"}};
const std::vector<GradedProblem> kProblems{
    {.id = "sum", .title = {"Sum", "합"}, .max_score = 10},
    {.id = "2", .title = {"Two Paths", "두 길"}, .max_score = 90}};
const std::map<std::string, double> kMostPoints{{"sum", 10}, {"2", 90}, {"", 100}};

std::vector<Adjustment> rows_or_placed_refusal(std::string_view bytes) {
  try {
    return read_adjustments(bytes, "marks.csv", kClass, kProblems);
  } catch (const UsageError& error) {
    require(std::string_view(error.what()).starts_with("marks.csv:"));
    throw;
  }
}

void require_sound(const Adjustment& row) {
  require(std::ranges::count(kClass, row.student, &Student::name) == 1);
  const double most = kMostPoints.at(row.problem);
  for (const std::optional<Amount>& amount : {row.score, row.penalty})
    require(!amount || (amount->value >= 0 && amount->points_of(most) <= most));
  require(row.extension.span >= 0);
  if (const auto until = row.extension.until)
    require(parse_clock_time(clock_text(*until)) == until);
  require(row.file.empty() || !row.problem.empty());
  require(is_utf8(row.file) && is_utf8(row.note));
}

}  // namespace
}  // namespace grader::course

void grader::fuzz(std::string_view bytes) {
  std::set<std::pair<std::string, std::string>> seen;
  for (const course::Adjustment& row : course::rows_or_placed_refusal(bytes)) {
    course::require_sound(row);
    require(seen.emplace(row.student, row.problem).second);
  }
}
