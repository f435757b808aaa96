#include "grader/jobs/grade/delivery.h"

#include "grader/base/text.h"
#include "grader/report/class_changes.h"
#include "grader/report/class_report.h"

namespace grader::jobs {

ExitStatus deliver_results(const course::ClassResults& results, const course::ClassFolder& folder,
                           const fs::path& out, const Events& events) {
  std::vector<std::string> written = report::write_class_reports(results, out);
  ClassReport told{results, out};
  if (const std::optional<course::ClassResults>& earlier = folder.earlier()) {
    told.changes = course::score_changes(*earlier, results);
    write_file(out / report::kChangesFile, report::changes_csv(*told.changes, results.locale));
    written.emplace_back(report::kChangesFile);
  } else {
    fs::remove(out / report::kChangesFile);
  }
  folder.save_results(results);
  written.emplace_back(course::kResultsFile);
  events.send(told);
  events.remark(fmt::format("Wrote {} in {}", join(written, ", "), out.string()));
  if (!results.has_judge_errors())
    return results.has_held_marks() ? ExitStatus::kHeld : ExitStatus::kPassed;
  events.remark(
      "Some students have no score because the grader failed. Remove the cause and grade "
      "again: only they will be run.");
  return ExitStatus::kHarness;
}

}  // namespace grader::jobs
