#pragma once

#include <string>
#include <vector>

#include "grader/course/intake/adjustments_file.h"
#include "grader/jobs/events.h"

namespace grader::jobs {

inline constexpr const char* kKeptAdjustments = "adjustments.csv";

// The adjustments of one run, on their way into the results.
class AdjustmentsFile {
 public:
  // The `given` file, or else the one that `results` keeps, or else none.
  AdjustmentsFile(const fs::path& given, const fs::path& results);

  // Both throw UsageError for a faulty row.
  void decide_works(course::ClassList& list) const;
  void read_rows(std::vector<course::Student> students,
                 std::vector<course::GradedProblem> problems);

  const std::vector<course::Adjustment>& rows() const { return rows_; }
  std::string fingerprint() const;

  // Says what they replace.
  void keep_in(const fs::path& results, const Events& events) const;

 private:
  std::string students_dropped_from(const std::string& earlier) const;

  fs::path file_;
  std::string bytes_;
  std::vector<course::Student> students_;
  std::vector<course::GradedProblem> problems_;
  std::vector<course::Adjustment> rows_;
};

}  // namespace grader::jobs
