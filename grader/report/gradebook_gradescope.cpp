#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/check/findings_json.h"
#include "grader/report/class_doubts.h"
#include "grader/report/class_report.h"
#include "grader/report/class_summary.h"
#include "grader/report/gradebook.h"
#include "grader/report/student_view.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

std::string remark_lines(const std::vector<Note>& remarks, Locale locale) {
  std::string text;
  for (const Phrase& remark : remarks_for_student(remarks))
    text += printable(remark.in(locale)) + "\n";
  return text;
}

std::string gradescope_feedback(const course::ClassResults& results,
                                const course::ProblemResult& result) {
  std::string text = remark_lines(result.remarks, results.locale);
  for (const Phrase& line : comment_lines(result))
    text += printable(line.in(results.locale)) + "\n";
  if (!result.findings) return text;
  if (results.reveal == course::Reveal::kVerdict && result.findings->disclosed.empty() &&
      result.findings->verdict != judge::Verdict::kCE) {
    return text +
           printable(headline(findings_for_student(results, *result.findings)).in(results.locale)) +
           "\n";
  }
  return text + findings_as_text(findings_for_student(results, *result.findings),
                                 {.locale = results.locale,
                                  .columns = 80,
                                  .reveal = results.reveal,
                                  .for_student = true});
}

}  // namespace

std::string gradescope_json(const course::ClassResults& results,
                            const course::StudentResult& student) {
  auto tests = nlohmann::json::array();
  for (size_t i = 0; i < results.problems.size(); ++i) {
    const course::ProblemResult& result = student.problems[i];
    const std::string& id = results.problems[i].id;
    const bool accepted = result.findings && result.findings->verdict == judge::Verdict::kAC;
    tests.push_back({{"name", id + ": " + outcome_label(result).in(results.locale)},
                     {"status", accepted ? "passed" : "failed"},
                     {"output", gradescope_feedback(results, result)}});
    for (const course::GroupResult& group : result.groups) {
      tests.push_back({{"name", id + ": " + group.name},
                       {"score", group.score},
                       {"max_score", group.max_score},
                       {"status", group.cases.passed == group.cases.total ? "passed" : "failed"},
                       {"output", tally_phrase(group.cases).in(results.locale)}});
    }
  }
  // There is no teacher at hand to settle a doubt.
  const std::optional<double> score =
      student.is_held() ? student.provisional_total : student.total();
  std::string output;
  for (const Phrase& doubt : doubt_texts(student))
    output += printable(phrase("This score is provisional. {}", doubt).in(results.locale)) + "\n";
  for (const Phrase& line : manual_lines(results, student))
    output += printable(line.in(results.locale)) + "\n";
  output +=
      remark_lines(student.adjustments, results.locale) +
      unadjusted_line(student.unadjusted_total(), score, results.max_score()).in(results.locale);
  return check::json_text({{"score", score.value()},
                           {"output", output},
                           {"output_format", "text"},
                           {"test_output_format", "text"},
                           {"test_name_format", "text"},
                           {"stdout_visibility", "hidden"},
                           {"tests", tests}});
}

}  // namespace grader::report
