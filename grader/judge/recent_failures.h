#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "grader/judge/judgement.h"

namespace grader::judge {

// The last few failures in fresh processes, so that one that does not repeat is not lost. Any
// thread may use it.
class RecentFailures {
 public:
  void add(const Case& test, const Judgement& failure);
  std::optional<Judgement> find(const Case& test);

 private:
  std::mutex mutex_;
  std::deque<Trial> failures_;
};

}  // namespace grader::judge
