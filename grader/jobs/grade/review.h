#pragma once

#include "grader/course/intake/adjustment_sheet.h"
#include "grader/course/store/review_log.h"

namespace grader::jobs {

struct Decision {
  course::CellPlace place;
  std::string value;  // Empty to withdraw it.
  // It is one of many, made without seeing the cell. A note is added to the one that is there, and
  // any other value must not replace one.
  bool adds = false;
};

// A class's results, open for a person's decisions. The adjustments are what counts: every other
// file follows from them, and is written again if it has fallen behind.
class Review {
 public:
  // Every call throws UsageError if the folder's files are faulty.
  explicit Review(fs::path folder);

  // Reads the folder again if another process has changed it.
  void refresh();

  const fs::path& folder() const { return folder_; }
  const course::ClassResults& results() const { return results_; }
  const course::AdjustmentSheet& sheet() const { return sheet_.value(); }
  // Changes whenever those two do.
  const std::string& version() const { return version_; }
  // Whether a chosen file, hand-in or case awaits a run of grade.
  bool needs_grading() const { return sheet().choices_fingerprint() != results_.choices_graded; }

  // Makes all of them, or throws UsageError and makes none. Returns false, and makes none, if
  // `version` is no longer the folder's.
  bool decide(const std::string& version, const std::vector<Decision>& decisions);

 private:
  std::string present_version() const;
  void write_reports(const std::set<std::string>* students);

  fs::path folder_;
  course::ClassResults results_;
  std::optional<course::AdjustmentSheet> sheet_;
  std::string version_;
};

}  // namespace grader::jobs
