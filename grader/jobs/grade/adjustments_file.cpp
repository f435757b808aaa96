#include "grader/jobs/grade/adjustments_file.h"

#include <set>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"

namespace grader::jobs {

AdjustmentsFile::AdjustmentsFile(const fs::path& given, const fs::path& results) : file_(given) {
  if (given.empty() && fs::exists(results / kKeptAdjustments)) file_ = results / kKeptAdjustments;
  if (!file_.empty()) bytes_ = read_file(file_);
}

void AdjustmentsFile::decide_works(course::ClassList& list) const {
  if (!file_.empty()) course::decide_works(bytes_, file_, list);
}

void AdjustmentsFile::read_rows(std::vector<course::Student> students,
                                std::vector<course::GradedProblem> problems) {
  students_ = std::move(students);
  problems_ = std::move(problems);
  if (!file_.empty()) rows_ = course::read_adjustments(bytes_, file_, students_, problems_);
}

std::string AdjustmentsFile::fingerprint() const {
  return file_.empty() ? "" : content_name(bytes_);
}

void AdjustmentsFile::keep_in(const fs::path& results, const Events& events) const {
  if (file_.empty()) return;
  events.remark(fmt::format("Adjustments from {}: {}", file_.string(), rows_.size()));
  const fs::path kept = results / kKeptAdjustments;
  if (fs::exists(kept)) {
    const std::string earlier = read_file(kept);
    if (earlier == bytes_) return;
    const std::string lost = students_dropped_from(earlier);
    events.remark(fmt::format("They replace those in {}{}", kept.string(),
                              lost.empty() ? "" : ", and no longer have a row for: " + lost));
  }
  write_file(kept, bytes_);
}

std::string AdjustmentsFile::students_dropped_from(const std::string& earlier) const {
  std::set<std::string> names;
  try {
    for (const auto& row : course::read_adjustments(earlier, "", students_, problems_))
      names.insert(row.student);
  } catch (const UsageError&) {
    return "";  // That may be why they are replaced.
  }
  for (const course::Adjustment& row : rows_) names.erase(row.student);
  return join({names.begin(), names.end()}, ", ");
}

}  // namespace grader::jobs
