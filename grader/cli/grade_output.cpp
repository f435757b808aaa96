#include "grader/cli/grade_output.h"

#include <unistd.h>

#include "grader/base/text.h"
#include "grader/cli/terminal.h"
#include "grader/report/class_changes.h"
#include "grader/report/class_report.h"
#include "grader/report/terminal.h"

namespace grader::cli {

ExitStatus deliver_results(const course::ClassResults& results, const course::ClassFolder& folder,
                           const Choices& choices) {
  std::vector<std::string> written = report::write_class_reports(results, choices.out);
  std::vector<course::ScoreChange> changes;
  if (const std::optional<course::ClassResults>& earlier = folder.earlier()) {
    changes = course::score_changes(*earlier, results);
    write_file(choices.out / report::kChangesFile, report::changes_csv(changes, results.locale));
    written.emplace_back(report::kChangesFile);
  } else {
    fs::remove(choices.out / report::kChangesFile);
  }
  folder.save_results(results);
  written.emplace_back(course::kResultsFile);
  const report::ReportStyle style{results.locale, report::wants_colour(STDOUT_FILENO),
                                  report::terminal_columns(STDOUT_FILENO)};
  print_result(choices.json ? course::class_as_json(results)
                            : report::class_as_text(results, style, choices.out));
  if (folder.earlier() && choices.json) {
    const std::string text =
        report::changes_as_text(changes, results, {results.locale, false, style.columns});
    for (const std::string_view line : split_lines(text)) print_remark(line);
  } else if (folder.earlier()) {
    print_result("\n" + report::changes_as_text(changes, results, style));
  }
  print_remark(fmt::format("Wrote {} in {}", join(written, ", "), choices.out.string()));
  if (!results.has_judge_errors())
    return results.has_held_marks() ? ExitStatus::kHeld : ExitStatus::kPassed;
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
