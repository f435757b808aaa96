#pragma once

#include "grader/minimise/target.h"
#include "grader/problem/mutator.h"
#include "grader/search/executor.h"

namespace grader::minimise {

// Searches afresh at smaller sizes near a failure, knowing nothing of why it fails. The problem
// must have a mutator. The executor's seed fixes the proposals.
class NearbyInputs {
 public:
  NearbyInputs(search::Executor& executor, const Target& target)
      : executor_(executor), target_(target), random_(executor.seed()) {}

  // The next round's candidates, the cheapest first. Most are smaller than `failure`. The rest
  // vary it, and those that fail too become further places to start from.
  std::vector<std::string> propose(const std::string& failure);

 private:
  std::string varied(std::string input, uint64_t times);

  search::Executor& executor_;
  const Target& target_;
  Random random_;
  std::string failure_;
  std::vector<std::string> starts_;
  std::vector<std::string> variations_;
};

}  // namespace grader::minimise
