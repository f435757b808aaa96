#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/explain/triage.h"

namespace grader::course {

// Tells which failing inputs would give away a case that is not public. Minimising need not take an
// input far from the case that it began as, so being unequal is not enough.
class HiddenCases {
 public:
  // `failed` says whether the program failed the case at an index. All must outlive it.
  HiddenCases(const std::vector<std::string>& public_groups, const Suite& suite,
              std::function<bool(size_t)> failed)
      : public_groups_(public_groups), suite_(suite), failed_(std::move(failed)) {}

  // Sets Counterexample::hidden.
  void mark(std::vector<explain::Counterexample>& counterexamples) const;

 private:
  const std::vector<std::string>& public_groups_;
  const Suite& suite_;
  std::function<bool(size_t)> failed_;
};

}  // namespace grader::course
