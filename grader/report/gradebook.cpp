#include "grader/report/gradebook.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/course/intake/roster.h"
#include "grader/report/class_summary.h"

namespace grader::report {
namespace {

// Without it, Excel reads UTF-8 as the system's code page.
constexpr const char* kUtf8Mark = "\xef\xbb\xbf";

std::string remarks_text(const course::StudentResult& student, Locale locale) {
  std::vector<std::string> texts;
  for (const Note& note : student.remarks()) texts.push_back(note.text.in(locale));
  return join(texts, " ");
}

course::CsvRow grades_header(const course::ClassResults& results) {
  course::CsvRow header{"name", "id", "email", "score", "max_score"};
  const bool several = results.problems.size() > 1;
  for (const course::GradedProblem& problem : results.problems) {
    const std::string prefix = several ? problem.id + " " : "";
    if (several) header.push_back(prefix + "score");
    header.insert(header.end(), {prefix + "verdict", prefix + "file"});
    for (const course::GroupResult& group : problem.groups) header.push_back(prefix + group.name);
  }
  header.insert(header.end(), {"mistakes", "remarks"});
  return header;
}

course::CsvRow grades_row(const course::ClassResults& results,
                          const course::StudentResult& student) {
  const course::Student& who = student.student;
  course::CsvRow row{who.name, who.id, who.email, score_text(student.total()),
                     score_text(results.max_score())};
  for (const course::ProblemResult& result : student.problems) {
    if (student.problems.size() > 1) row.push_back(score_text(result.score));
    row.push_back(outcome_label(result).english);
    row.push_back(result.findings ? result.findings->submission : "");
    for (const course::GroupResult& group : result.groups) {
      row.push_back(result.score ? score_text(group.score) : "");
    }
  }
  row.push_back(join(mistake_ids(student), " "));
  row.push_back(remarks_text(student, results.locale));
  return row;
}

// The worksheet's maximum stands after its grade, perhaps with a decimal comma.
std::string worksheet_grade(double share, double total, std::string maximum) {
  const bool comma = maximum.find(',') != std::string::npos;
  std::ranges::replace(maximum, ',', '.');
  const auto most = parse_number(trim(maximum));
  std::string grade = score_text(most ? share * *most : total);
  if (comma) std::ranges::replace(grade, '.', ',');
  return grade;
}

}  // namespace

std::string grades_csv(const course::ClassResults& results) {
  std::vector<course::CsvRow> rows{grades_header(results)};
  for (const course::StudentResult& student : results.students) {
    rows.push_back(grades_row(results, student));
  }
  return kUtf8Mark + course::csv_text(rows);
}

std::string canvas_csv(const course::ClassResults& results) {
  std::vector<course::CsvRow> rows{
      {"Student", "ID", "SIS User ID", "SIS Login ID", "Section", class_title(results)},
      {"Points Possible", "", "", "", "", score_text(results.max_score())}};
  for (const course::StudentResult& student : results.students) {
    const course::Student& who = student.student;
    // An empty cell would erase a grade that is already there.
    if (!student.total()) continue;
    rows.push_back(
        {who.name, who.canvas_id, who.id, who.login, who.section, score_text(student.total())});
  }
  return course::csv_text(rows);
}

std::string moodle_csv(const course::ClassResults& results) {
  std::map<std::string, std::optional<double>> totals;
  for (const course::StudentResult& student : results.students) {
    totals[student.student.moodle_id] = student.total();
  }
  std::vector<course::CsvRow> rows = results.worksheet;
  const std::optional<size_t> grade = course::worksheet_grade_column(rows.at(0));
  for (size_t i = 1; grade && i < rows.size(); ++i) {
    course::CsvRow& row = rows[i];
    row.resize(rows[0].size());
    if (const std::optional<double> total = totals[course::participant_number(row[0])]) {
      row[*grade] = worksheet_grade(*total / results.max_score(), *total, row[*grade + 1]);
    }
  }
  return kUtf8Mark + course::csv_text(rows);
}

}  // namespace grader::report
