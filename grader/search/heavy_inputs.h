#pragma once

#include "grader/problem/scaler.h"
#include "grader/search/executor.h"

namespace grader::search {

// The largest inputs of many families, those first on which the program seems slowest. That goes by
// measured times, which include the work of libraries, so the seed alone does not fix the order.
class HeavyInputs : public CaseSource {
 public:
  // It takes `seconds` to time the program on smaller members of the families. The arguments must
  // outlive it.
  HeavyInputs(Executor& executor, const Scaler& scaler, double seconds);

  PendingCase next() override;

 private:
  std::optional<Case> largest_of(uint64_t family) const;
  void rank_families(const std::string& largest, double seconds);

  Executor& executor_;
  const Scaler& scaler_;
  std::optional<Case> plain_;
  // The slowest last.
  std::vector<uint64_t> ranked_;
  std::vector<uint64_t> taken_;
  uint64_t in_order_ = 0;
};

}  // namespace grader::search
