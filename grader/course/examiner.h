#pragma once

#include <string>

#include "grader/course/scoring/class_results.h"
#include "grader/program/toolchain.h"

namespace grader::course {

// How a program does on a problem's whole suite. Near misses count as passes in all but `share`.
struct Showing {
  double share = 0;  // Of the mark.
  bool passes_all = false;
  // It gives most of the suite's different answers, which a program for another problem would not.
  bool convincing = false;
};

struct GradedProgram {
  ProblemResult result;
  Outcomes outcomes;
  bool ran = false;  // False if the cached result was enough.
};

// Runs programs on one problem: all that grading a class knows of it. Any number of threads may
// call it at once. A failure of ours throws.
class Examiner {
 public:
  virtual ~Examiner() = default;

  virtual const std::string& id() const = 0;
  virtual const BuildRules& build_rules() const = 0;

  // The share of the samples that a program passes, or of the first cases if there are none.
  virtual double share_of_samples(const program::Source& source) const = 0;
  virtual Showing try_suite(const program::Source& source) const = 0;

  // The mark, with feedback.
  virtual GradedProgram grade(const program::Source& source) const = 0;
  // The runs of the suite's cases that have these names.
  virtual std::vector<judge::Trial> run_cases(const program::Source& /*source*/,
                                              const std::set<std::string>& /*names*/) const {
    return {};
  }
};

}  // namespace grader::course
