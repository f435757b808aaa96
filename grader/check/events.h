#pragma once

#include <cstdint>
#include <optional>

#include "grader/check/findings.h"

namespace grader {

struct Progress {
  enum class Stage { kSuite, kSearch, kDiagnosis, kMinimising };

  Stage stage = Stage::kSuite;
  uint64_t runs = 0;
  double seconds = 0;
  // Of this stage, if there is a way to tell.
  std::optional<double> seconds_left;
  int64_t covered_size = 0;
  double slowest_seconds = 0;
  // The verdict, once a case has failed.
  std::optional<Verdict> failure;
};

// Hears how a hunt is going. Calls come often and from any thread, but never overlap.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void on_progress(const Progress& /*progress*/) {}
  // The first failure, minimised as far as was cheap, while the hunt goes on.
  virtual void on_counterexample(const Counterexample& /*found*/) {}
};

}  // namespace grader
