#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/explain/triage.h"

namespace grader::course {

// Whether students may see the group's cases: samples, and what anyone with the tool can make.
bool is_public_group(const ProblemInfo& problem, const std::string& group);

// Tells which failing inputs would give away a case that is not public. Minimising need not take an
// input far from the case that it began as, so being unequal is not enough.
class HiddenCases {
 public:
  // `failed` says whether the program failed the case at an index. All must outlive it.
  HiddenCases(const ProblemInfo& problem, const Suite& suite, std::function<bool(size_t)> failed)
      : problem_(problem), suite_(suite), failed_(std::move(failed)) {}

  // Sets Counterexample::hidden.
  void mark(std::vector<explain::Counterexample>& counterexamples) const;

 private:
  const ProblemInfo& problem_;
  const Suite& suite_;
  std::function<bool(size_t)> failed_;
};

}  // namespace grader::course
