#include "grader/report/gradebook.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/course/intake/roster.h"
#include "grader/report/class_summary.h"

namespace grader {
namespace {

// Without it, Excel reads UTF-8 as the system's code page.
constexpr const char* kUtf8Mark = "\xef\xbb\xbf";

std::string remarks_text(const StudentResult& student, Locale locale) {
  std::vector<std::string> texts;
  for (const Note& note : student.remarks()) texts.push_back(note.text.in(locale));
  return join(texts, " ");
}

CsvRow grades_header(const ClassResults& results) {
  CsvRow header{"name", "id", "email", "score", "max_score"};
  const bool several = results.problems.size() > 1;
  for (const GradedProblem& problem : results.problems) {
    const std::string prefix = several ? problem.id + " " : "";
    if (several) header.push_back(prefix + "score");
    header.insert(header.end(), {prefix + "verdict", prefix + "file"});
    for (const GroupResult& group : problem.groups) header.push_back(prefix + group.name);
  }
  header.insert(header.end(), {"mistakes", "remarks"});
  return header;
}

CsvRow grades_row(const ClassResults& results, const StudentResult& student) {
  const Student& who = student.student;
  CsvRow row{who.name, who.id, who.email, score_text(student.total()),
             score_text(results.max_score())};
  for (const ProblemResult& result : student.problems) {
    if (student.problems.size() > 1) row.push_back(score_text(result.score));
    row.push_back(outcome_label(result).english);
    row.push_back(result.findings ? result.findings->submission : "");
    for (const GroupResult& group : result.groups) {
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

std::string grades_csv(const ClassResults& results) {
  std::vector<CsvRow> rows{grades_header(results)};
  for (const StudentResult& student : results.students) {
    rows.push_back(grades_row(results, student));
  }
  return kUtf8Mark + csv_text(rows);
}

std::string canvas_csv(const ClassResults& results) {
  std::vector<CsvRow> rows{
      {"Student", "ID", "SIS User ID", "SIS Login ID", "Section", class_title(results)},
      {"Points Possible", "", "", "", "", score_text(results.max_score())}};
  for (const StudentResult& student : results.students) {
    const Student& who = student.student;
    // An empty cell would erase a grade that is already there.
    if (!student.total()) continue;
    rows.push_back(
        {who.name, who.canvas_id, who.id, who.login, who.section, score_text(student.total())});
  }
  return csv_text(rows);
}

std::string moodle_csv(const ClassResults& results) {
  std::map<std::string, std::optional<double>> totals;
  for (const StudentResult& student : results.students) {
    totals[student.student.moodle_id] = student.total();
  }
  std::vector<CsvRow> rows = results.worksheet;
  const std::optional<size_t> grade = worksheet_grade_column(rows.at(0));
  for (size_t i = 1; grade && i < rows.size(); ++i) {
    CsvRow& row = rows[i];
    row.resize(rows[0].size());
    if (const std::optional<double> total = totals[participant_number(row[0])]) {
      row[*grade] = worksheet_grade(*total / results.max_score(), *total, row[*grade + 1]);
    }
  }
  return kUtf8Mark + csv_text(rows);
}

}  // namespace grader
