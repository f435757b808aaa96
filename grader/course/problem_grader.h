#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/check/check.h"
#include "grader/course/intake/source_choice.h"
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

struct GradedProgram {
  ProblemResult result;
  Outcomes outcomes;
  bool ran = false;  // False if the cached result was enough.
};

// A remark of a result, less the cause of a failure of ours, which may quote a checker or an
// answer.
Phrase words_for_student(const Note& remark);

// Grades programs on one problem. Any number of threads may use it at once.
class ProblemGrader {
 public:
  ProblemGrader(const GradingContext& context, const Problem& problem, const FrozenSuite& suite,
                std::optional<double> points);

  const std::string& id() const { return problem_.info().id; }
  GradedProblem summary() const;
  const Rubric& rubric() const { return rubric_; }
  std::string suite_fingerprint() const;
  // The limits that the problem sets, in words that only need to compare equal.
  std::string conditions() const;

  // For ordering work only: the longest default limit among the handed-in files' languages.
  double longest_time_limit(const HandIn& hand_in, const FileKinds& kinds) const;

  // The share of the samples that a program passes, or of the first cases if there are none.
  double share_of_samples(program::Source source) const;

  // A failure of ours gives Status::kJudgeError. Throws only Interrupted.
  GradedProgram grade(const HandIn& hand_in, const FileKinds& kinds) const;

 private:
  class GradingJob;

  const GradingContext& context_;
  const Problem& problem_;
  uint64_t seed_;
  std::vector<FrozenSuite::Entry> entries_;
  Suite suite_;  // Of the same cases.
  std::vector<std::string> left_out_;
  Rubric rubric_;
};

}  // namespace grader::course
