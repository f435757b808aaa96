#include <algorithm>
#include <map>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/course/intake/platforms/worksheet.h"
#include "grader/course/intake/roster.h"
#include "grader/course/zip.h"
#include "grader/report/class_summary.h"
#include "grader/report/gradebook.h"
#include "grader/report/page.h"
#include "grader/report/student_view.h"

namespace grader::report {
namespace {

std::string scale_word(const course::Scale& scale, double percent) {
  std::string word = scale.front().word;
  for (const course::ScaleStep& step : scale) {
    if (percent + 1e-9 >= step.from) word = step.word;
  }
  return word;
}

// Moodle reads a number with the decimal sign that it wrote in the maximum.
std::string worksheet_grade(const course::ClassResults& results, double total,
                            const std::string& maximum) {
  const double share = total / results.max_score();
  if (!results.scale.empty()) return scale_word(results.scale, share * 100);
  const std::optional<double> most = gradebook_number(maximum);
  std::string grade = score_text(most ? share * *most : total);
  const size_t point = maximum.find_last_of(".,");
  if (most && point != std::string::npos) std::ranges::replace(grade, '.', maximum[point]);
  return grade;
}

Phrase scale_warning(const course::Scale& scale) {
  std::vector<std::string> steps;
  steps.reserve(scale.size());
  for (const course::ScaleStep& step : scale)
    steps.push_back(fmt::format("{} ≥ {}%", step.word, score_text(step.from)));
  return phrase(
      "moodle.csv gives the words of a scale: {}. The assignment file's scale sets these.",
      join(steps, ", "));
}

// Moodle may export a comment without its HTML, so ours is known by what shows.
constexpr std::string_view kCommentStart = "[Autograder: ";

std::string own_comment(const course::ClassResults& results, const course::StudentResult& student) {
  std::vector<std::string> lines;
  for (const Phrase& line : result_summary(results, student)) {
    std::string text = line.in(results.locale);
    std::ranges::replace(text, '[', '(');
    std::ranges::replace(text, ']', ')');
    lines.push_back(html_text(text));
  }
  return fmt::format("{}{}]", kCommentStart, join(lines, " <br>"));
}

// Ours goes in an empty cell, or in place of our earlier one. The teacher's words never change.
std::string with_own_comment(std::string cell, const std::string& comment) {
  if (trim(cell).empty()) return comment;
  const size_t start = cell.find(kCommentStart);
  const size_t end = cell.find(']', start);
  return end == std::string::npos ? cell : cell.replace(start, end + 1 - start, comment);
}

}  // namespace

GradebookFile moodle_csv(const course::ClassResults& results) {
  std::map<std::string, const course::StudentResult*> students;
  for (const course::StudentResult& student : results.students) {
    if (!student.student.moodle_id.empty()) students[student.student.moodle_id] = &student;
  }
  std::vector<course::CsvRow> rows = results.worksheet;
  const auto columns = course::worksheet_columns(rows);
  MarkKeeper keeper;
  for (size_t i = 1; columns && i < rows.size(); ++i) {
    course::CsvRow& row = rows[i];
    row.resize(rows[0].size());
    const course::StudentResult* student = students[course::participant_number(row[0])];
    const std::optional<double> total = student == nullptr ? std::nullopt : student->total();
    if (!total) continue;
    const std::string ours = worksheet_grade(results, *total, row[columns->grade + 1]);
    row[columns->grade] = keeper.settle(*student, row[columns->grade], ours);
    if (columns->comments && row[columns->grade] == ours) {
      std::string& comment = row[*columns->comments];
      comment = with_own_comment(comment, own_comment(results, *student));
    }
  }
  // Moodle would store an apostrophe that was added to these.
  std::vector<size_t> imported;
  if (columns) imported = {columns->grade, columns->comments.value_or(columns->grade)};
  GradebookFile file{course::kUtf8Mark + course::csv_text(rows, imported),
                     keeper.warnings("moodle.csv")};
  if (!results.scale.empty()) file.warnings.push_back(scale_warning(results.scale));
  return file;
}

std::string moodle_feedback_zip(const course::ClassResults& results, const fs::path& folder) {
  std::vector<std::string> names;
  std::vector<fs::path> pages;
  for (const course::StudentResult& student : results.students) {
    const std::string& id = student.student.moodle_id;
    const auto absent = [](const auto& result) { return result.status == course::Status::kAbsent; };
    if (!parse_integer(id) || !student.total()) continue;
    if (!has_real_score(student) && std::ranges::all_of(student.problems, absent)) continue;
    // Moodle goes by the number, and gives the student what follows the fourth underscore.
    names.push_back(fmt::format("Participant_{}_assignsubmission_file_feedback.html", id));
    pages.push_back(folder / student.page);
  }
  return course::zip_archive(names, [&](size_t index) { return read_file(pages[index]); });
}

}  // namespace grader::report
