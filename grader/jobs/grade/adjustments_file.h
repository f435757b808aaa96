#pragma once

#include <string>
#include <vector>

#include "grader/course/intake/adjustment_sheet.h"
#include "grader/jobs/events.h"

namespace grader::jobs {

inline constexpr const char* kKeptAdjustments = "adjustments.csv";
// Their key in ClassResults::fingerprints.
inline constexpr const char* kAdjustmentsName = "the adjustments";

// The adjustments of one run, on their way into the results.
class AdjustmentsFile {
 public:
  // The `given` file, or else the one that `results` keeps, or else none.
  AdjustmentsFile(const fs::path& given, const fs::path& results,
                  std::vector<course::ManualPart> parts);

  // Adds to a given file what was decided in the review page and it does not decide anew.
  void keep_reviewed(const fs::path& results, const std::vector<course::Student>& people,
                     const std::vector<course::GradedProblem>& problems, const Events& events);

  // Both throw UsageError for a faulty row.
  void decide_works(course::ClassList& list) const;
  void read_rows(std::vector<course::Student> students,
                 std::vector<course::GradedProblem> problems);

  const std::vector<course::Adjustment>& rows() const { return rows_; }
  std::string fingerprint() const;
  // After read_rows().
  course::AdjustmentSheet sheet() const { return {bytes_, file_, students_, problems_, parts_}; }

  // Says what they replace.
  void keep_in(const fs::path& results, const Events& events) const;

 private:
  std::string students_dropped_from(const std::string& earlier) const;

  fs::path file_;
  std::string bytes_;
  std::vector<course::ManualPart> parts_;
  std::vector<course::Student> students_;
  std::vector<course::GradedProblem> problems_;
  std::vector<course::Adjustment> rows_;
};

}  // namespace grader::jobs
