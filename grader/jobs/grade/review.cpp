#include "grader/jobs/grade/review.h"

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/store/class_folder.h"
#include "grader/jobs/grade/adjustments_file.h"
#include "grader/program/cache.h"
#include "grader/report/class_report.h"

namespace grader::jobs {
namespace {

std::string value_after(const Decision& decision, const std::string& before) {
  std::string value(trim(decision.value));
  if (!decision.adds || before.empty() || before == value) return value;
  if (decision.place.column == "note")
    return before.find(value) != std::string::npos ? before : before + "\n" + value;
  throw UsageError(fmt::format("{} already has the {} {}. Nothing was changed.",
                               decision.place.student, decision.place.column, before));
}

}  // namespace

Review::Review(fs::path folder) : folder_(std::move(folder)) { refresh(); }

std::string Review::present_version() const {
  return content_name(program::file_stamp(folder_ / course::kResultsFile) +
                      program::file_stamp(folder_ / kKeptAdjustments));
}

void Review::refresh() {
  const std::string version = present_version();
  if (version == version_) return;
  results_ = course::ClassFolder::read_results(folder_);
  if (results_.shards > 1)
    throw UsageError(folder_.string() + " holds one shard; merge the shards, and review that");
  AdjustmentsFile adjustments({}, folder_, results_.manual_parts);
  adjustments.read_rows(results_.people(), results_.problems);
  course::adjust_scores(adjustments.rows(), results_);
  sheet_ = adjustments.sheet();
  version_ = version;
  std::string& applied = results_.fingerprints[kAdjustmentsName];
  if (applied == adjustments.fingerprint()) {
    if (results_.choices_graded.empty()) results_.choices_graded = sheet_->choices_fingerprint();
    return;
  }
  // Until that is done, the next call tries again.
  version_.clear();
  const Descriptor lock = course::lock_results(folder_);
  if (present_version() != version)
    throw UsageError(folder_.string() + " has just changed; try again");
  applied = adjustments.fingerprint();
  write_reports(nullptr);
}

void Review::write_reports(const std::set<std::string>* students) {
  report::write_class_reports(results_, folder_, students);
  write_file(folder_ / course::kResultsFile, course::class_as_json(results_));
  version_ = present_version();
}

bool Review::decide(const std::string& version, const std::vector<Decision>& decisions) {
  const Descriptor lock = course::lock_results(folder_);
  if (version != version_ || version != present_version()) return false;
  course::AdjustmentSheet changed = sheet();
  std::vector<course::LoggedChange> log;
  std::set<std::string> concerned;
  for (const Decision& decision : decisions) {
    const std::string before = changed.get(decision.place);
    const std::string after = value_after(decision, before);
    if (after == before) continue;
    changed.set(decision.place, after);
    log.push_back({decision.place, before, after});
    concerned.insert(decision.place.student);
  }
  if (log.empty()) return true;
  const std::string bytes = changed.text();
  std::vector<course::Adjustment> rows;
  try {
    rows = course::read_adjustments(bytes, "", results_.people(), results_.problems,
                                    results_.manual_parts);
  } catch (const UsageError& error) {
    const std::string placed = error.what();
    throw UsageError(placed.substr(placed.find(": ") + 2));
  }
  course::add_to_review_log(folder_, log);
  write_file(folder_ / kKeptAdjustments, bytes);
  flush_to_disk(folder_ / kKeptAdjustments);
  course::adjust_scores(rows, results_);
  results_.fingerprints[kAdjustmentsName] = content_name(bytes);
  sheet_ = std::move(changed);
  write_reports(&concerned);
  return true;
}

}  // namespace grader::jobs
