#pragma once

#include "grader/infer/ladder.h"
#include "grader/problem/problem.h"

namespace grader::inputs {

// The inputs beyond a ladder whose limits are unknown, up to what is usual in contests. Any thread
// may use it.
class Probes {
 public:
  explicit Probes(const infer::Ladder& ladder);

  // As in Problem, but without answers: a series for the values, then one for the counts.
  std::vector<std::vector<Probe>> series(uint64_t seed) const;
  // As in Problem, but without answers.
  std::vector<PendingCase> without_doubtful_rules(uint64_t seed) const;
  // Null if the counts cannot be stretched.
  const input::Description* with_large_counts() const {
    return large_counts_ ? &*large_counts_ : nullptr;
  }

 private:
  std::vector<std::pair<int64_t, input::Description>> large_values_;
  std::optional<input::Description> large_counts_;
  std::optional<input::Description> without_doubts_;
};

}  // namespace grader::inputs
