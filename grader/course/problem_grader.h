#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/check/check.h"
#include "grader/course/examiner.h"
#include "grader/course/store/class_folder.h"
#include "grader/course/store/frozen_suite.h"

namespace grader::course {

// What the problems of one grading run share. It must outlive the graders.
struct GradingContext {
  const program::Toolchain& toolchain;
  const GradingSettings& settings;
  const ClassFolder& folder;
  judge::LimitOverrides limits;
  // Stands for whatever can change a verdict, beyond the program, the problem and the case.
  std::string conditions;
};

// Grades programs on one problem's frozen suite, through the folder's records.
class ProblemGrader : public Examiner {
 public:
  // Students may see the cases of `public_groups`.
  ProblemGrader(const GradingContext& context, const Problem& problem, const FrozenSuite& suite,
                std::optional<double> points, std::vector<std::string> public_groups);

  const std::string& id() const override { return problem_.info().id; }
  const BuildRules& build_rules() const override { return problem_.info().build_rules; }
  GradedProblem summary() const;
  double share_of_samples(const program::Source& source) const override;
  Showing try_suite(const program::Source& source) const override;
  GradedProgram grade(const program::Source& source) const override;
  std::vector<judge::Trial> run_cases(const program::Source& source,
                                      const std::set<std::string>& names) const override;

  const Rubric& rubric() const { return rubric_; }
  std::string suite_fingerprint() const;
  // The limits that the problem sets, in words that only need to compare equal.
  std::string conditions() const;

 private:
  class GradingJob;
  class Trial;

  // The name of a record of the program, which changes with all that can change a verdict.
  std::string record_key(const program::Source& source, const std::string& purpose) const;

  const GradingContext& context_;
  const Problem& problem_;
  uint64_t seed_;
  std::vector<FrozenSuite::Entry> entries_;
  Suite suite_;  // Of the same cases.
  std::vector<std::string> public_groups_;
  std::vector<std::string> left_out_;
  Rubric rubric_;
};

}  // namespace grader::course
