#include "grader/report/gradebook.h"

#include "grader/base/text.h"
#include "grader/report/class_doubts.h"
#include "grader/report/class_summary.h"

namespace grader::report {
namespace {

std::string remarks_text(const course::StudentResult& student, Locale locale) {
  std::vector<std::string> texts;
  for (const Phrase& doubt : doubt_texts(student)) texts.push_back(doubt.in(locale));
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
  header.insert(header.end(), {"mistakes", "remarks", "unadjusted_score"});
  for (const course::ManualPart& part : results.manual_parts) header.push_back(part.name);
  return header;
}

course::CsvRow grades_row(const course::ClassResults& results,
                          const course::StudentResult& student) {
  const course::Student& who = student.student;
  course::CsvRow row{who.name, who.id, who.email, score_text(student.total()),
                     score_text(results.max_score())};
  for (const course::ProblemResult& result : student.problems) {
    if (student.problems.size() > 1) row.push_back(score_text(result.score));
    row.push_back(result.is_held() ? "held" : outcome_label(result).english);
    row.push_back(result.findings ? result.findings->submission : "");
    for (const course::GroupResult& group : result.groups) {
      row.push_back(result.score ? score_text(group.score) : "");
    }
  }
  row.push_back(join(mistake_ids(student), " "));
  row.push_back(remarks_text(student, results.locale));
  row.push_back(student.is_held() ? "" : score_text(student.unadjusted_total()));
  for (const course::ManualPart& part : results.manual_parts)
    row.push_back(student.manual.contains(part.name) ? score_text(student.manual.at(part.name))
                                                     : "");
  return row;
}

}  // namespace

std::string grades_csv(const course::ClassResults& results) {
  std::vector<course::CsvRow> rows{grades_header(results)};
  for (const course::StudentResult& student : results.students) {
    rows.push_back(grades_row(results, student));
  }
  return course::kUtf8Mark + course::csv_text(rows);
}

std::vector<Phrase> gradebook_warnings(const course::ClassResults& results) {
  std::vector<Phrase> warnings = canvas_csv(results).warnings;
  if (results.worksheet.empty()) return warnings;
  for (Phrase& warning : moodle_csv(results).warnings) warnings.push_back(std::move(warning));
  if (!results.takes_feedback_archive()) {
    warnings.push_back(
        phrase("There is no feedback archive for an assignment in teams, since "
               "Moodle could give its pages to the wrong team."));
  }
  return warnings;
}

}  // namespace grader::report
