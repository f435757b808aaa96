#pragma once

#include <exception>
#include <optional>

#include "grader/base/stopwatch.h"
#include "grader/sandbox/supervisor/child.h"

namespace grader {

// The supervisor's connection to the grader.
inline constexpr int kGraderSocket = STDIN_FILENO;

// The grader hung up during a run.
struct GraderGone : std::exception {};

// Follows one run from outside: reads its output, has its referred calls ruled on, and holds it to
// its limits.
class Watch {
 public:
  enum class Event { kEnded, kReplied, kOverLimit };

  // `cpu_before` is the child's CPU time that is not this run's.
  Watch(Cell& cell, Child& child, const Limits& limits, double cpu_before = 0);

  // Waits for the child to end, for `replies` to be readable, or for a limit. Throws GraderGone.
  Event wait(int replies = -1);

  // The run's measurements and output. Nothing of the run may be alive any more.
  Run result(const Exit& exit);

 private:
  void sample();
  std::optional<Run::Ending> limit_passed() const;

  Cell& cell_;
  Child& child_;
  const Limits limits_;
  const double cpu_before_;
  Stopwatch clock_;
  double sampled_at_ = 0;
  double idle_seconds_ = 0;
  Run run_;
};

}  // namespace grader
