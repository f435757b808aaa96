#pragma once

#include <exception>
#include <optional>

#include "grader/base/stopwatch.h"
#include "grader/sandbox/supervisor/child.h"

namespace grader::sandbox {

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

  // The run's measurements and output. Nothing of the run may be alive any more. `killed` says
  // that the supervisor ended it. Throws HarnessError if the machine may have made it fail.
  Run result(const Exit& exit, bool killed);

 private:
  void sample();
  bool sent_from_outside(int signal) const;
  std::optional<Run::Ending> limit_passed() const;

  Cell& cell_;
  Child& child_;
  const Limits limits_;
  const double cpu_before_;
  Stopwatch clock_;
  double sampled_at_ = 0;
  double idle_seconds_ = 0;
  bool stopped_ = false;  // By way of its line.
  bool too_many_threads_ = false;
  bool disk_was_full_ = false;
  Run run_;
};

}  // namespace grader::sandbox
