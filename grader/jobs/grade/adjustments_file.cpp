#include "grader/jobs/grade/adjustments_file.h"

#include <set>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/store/review_log.h"

namespace grader::jobs {

AdjustmentsFile::AdjustmentsFile(const fs::path& given, const fs::path& results,
                                 std::vector<course::ManualPart> parts)
    : file_(given), parts_(std::move(parts)) {
  if (given.empty() && fs::exists(results / kKeptAdjustments)) file_ = results / kKeptAdjustments;
  if (!file_.empty()) bytes_ = read_file(file_);
}

void AdjustmentsFile::keep_reviewed(const fs::path& results,
                                    const std::vector<course::Student>& people,
                                    const std::vector<course::GradedProblem>& problems,
                                    const Events& events) {
  const fs::path kept_file = results / kKeptAdjustments;
  const std::string kept_bytes = fs::exists(kept_file) ? read_file(kept_file) : "";
  if (kept_bytes.empty() || kept_bytes == bytes_) return;
  // What each cell has held before, which an older file may hold still.
  std::map<course::CellPlace, std::set<std::string>> outdated;
  for (const course::LoggedChange& change : course::read_review_log(results)) {
    const std::string& name = change.place.student;
    if (name == course::kNobody || std::ranges::count(people, name, &course::Student::name) > 0)
      outdated[change.place].insert({change.before, ""});
  }
  if (outdated.empty()) return;
  const course::AdjustmentSheet kept(kept_bytes, kept_file, people, problems, parts_);
  course::AdjustmentSheet given(bytes_, file_, people, problems, parts_);
  size_t carried = 0;
  for (const auto& [place, values] : outdated) {
    const std::string reviewed = kept.get(place);
    const std::string theirs = given.get(place);
    if (theirs == reviewed) continue;
    if (values.contains(theirs)) {
      given.set(place, reviewed);
      ++carried;
    } else {
      events.remark(fmt::format("{} replaces the {} of {} that was decided in the review page: {}",
                                file_.string(), place.column, place.student, clip(reviewed, 60)));
    }
  }
  if (carried == 0) return;
  events.remark(fmt::format("Decisions kept from the review page: {}. To drop one, edit {}",
                            carried, kept_file.string()));
  bytes_ = given.text();
}

void AdjustmentsFile::decide_works(course::ClassList& list) const {
  if (!file_.empty()) course::decide_works(bytes_, file_, parts_, list);
}

void AdjustmentsFile::read_rows(std::vector<course::Student> students,
                                std::vector<course::GradedProblem> problems) {
  students_ = std::move(students);
  problems_ = std::move(problems);
  if (!file_.empty()) rows_ = course::read_adjustments(bytes_, file_, students_, problems_, parts_);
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
    for (const auto& row : course::read_adjustments(earlier, "", students_, problems_, parts_))
      names.insert(row.student);
  } catch (const UsageError&) {
    return "";  // That may be why they are replaced.
  }
  for (const course::Adjustment& row : rows_) names.erase(row.student);
  return join({names.begin(), names.end()}, ", ");
}

}  // namespace grader::jobs
