#pragma once

#include <memory>
#include <optional>
#include <string>

#include "grader/judge/judgement.h"
#include "grader/program/toolchain.h"

namespace grader {

// Final figures, which take no language allowance.
struct LimitOverrides {
  std::optional<double> time_limit;
  std::optional<int64_t> memory_limit_mb;
};

// Judges one program on cases of one problem. Any number of threads may use it at once. The
// problem and the toolchain must outlive it, and the build must have succeeded.
class Judge {
 public:
  Judge(const Problem& problem, const Toolchain& toolchain, Build build, LimitOverrides overrides);
  ~Judge();

  const Problem& problem() const;
  const Limits& limits() const;

  // The verdict that counts. A pass may come from a warm start; a failure was seen in a fresh
  // process, and a result near a limit was rerun alone.
  Judgement judge(const Case& test);

  // Runs a warm pass again in a fresh process. Any other outcome discredits the warm runs.
  Judgement repeat_afresh(const Trial& warm);

  // One run, as cheap as possible, with `time_share` of the time limit. A failure is only a
  // lead: confirm it before showing it.
  Judgement screen(const Case& test, double time_share = 1);

  // Judges in fresh processes only. A failure is run again to see whether it is flaky.
  Judgement confirm(const Case& test);

  // Whether a warm run disagreed with a fresh one. From then on every run is fresh, and results
  // from warm runs before it should be obtained again.
  bool warm_runs_discredited() const;

  // What ASan or UBSan says about this case, with the source line. Empty if they find nothing or
  // do not apply to the language.
  std::string locate_crash(const Case& test);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace grader
