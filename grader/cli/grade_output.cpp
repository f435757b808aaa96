#include "grader/cli/grade_output.h"

#include <unistd.h>

#include "grader/base/text.h"
#include "grader/cli/terminal.h"
#include "grader/report/class_report.h"
#include "grader/report/terminal.h"

namespace grader::cli {

ExitStatus deliver_results(const course::ClassResults& results, const course::ClassFolder& folder,
                           const Choices& choices) {
  std::vector<std::string> written = report::write_class_reports(results, choices.out);
  folder.save_results(results);
  written.emplace_back(course::kResultsFile);
  const report::ReportStyle style{results.locale, report::wants_colour(STDOUT_FILENO),
                                  report::terminal_columns(STDOUT_FILENO)};
  print_result(choices.json ? course::class_as_json(results)
                            : report::class_as_text(results, style, choices.out));
  print_remark(fmt::format("Wrote {} in {}", join(written, ", "), choices.out.string()));
  if (!results.has_judge_errors()) return ExitStatus::kPassed;
  print_remark(
      "Some students have no score because the grader failed. Remove the cause and grade "
      "again: only they will be run.");
  return ExitStatus::kHarness;
}

Option results_option(Choices& choices) {
  Option out = path_option("--out", "DIR", "The folder for the results", choices.out);
  out.required = true;
  return out;
}

}  // namespace grader::cli
