#pragma once

#include <string>

#include "grader/judge/judgement.h"
#include "grader/source/profile.h"

namespace grader::judge {

// What local variables hold until the program sets them.
enum class Fill { kZero, kPattern };

// A run under ASan and UBSan.
struct SanitizedRun {
  Judgement judgement;
  std::string report;  // Empty if they find nothing.
};

// Runs the program under test on a case: all that suites, searches and minimising know of it. Any
// number of threads may call it at once. Only `judge` is required; the rest refine it.
class Runner {
 public:
  virtual ~Runner() = default;

  // The verdict that counts. A pass may come from a warm start; a failure was seen in a fresh
  // process, and a result near a limit was rerun alone.
  virtual Judgement judge(const Case& test) = 0;

  // The same from a fresh process, whether it passes or not.
  virtual Judgement judge_afresh(const Case& test) { return judge(test); }

  // One run, as cheap as possible, with `time_share` of the time limit. A failure is only a
  // lead: confirm it before showing it.
  virtual Judgement screen(const Case& test, double /*time_share*/) { return judge(test); }

  // Judges in fresh processes only. A failure is run again to see whether it is flaky.
  virtual Judgement confirm(const Case& test) { return judge(test); }

  // Runs a warm pass again in a fresh process. Any other outcome discredits the warm runs.
  virtual Judgement repeat_afresh(const Trial& warm) { return judge(warm.test); }

  // Whether a warm run disagreed with a fresh one. From then on every run is fresh, and results
  // from warm runs before it should be obtained again.
  virtual bool warm_runs_discredited() const { return false; }

  // What ASan or UBSan says about this case, with the source line. Empty if they find nothing or
  // do not apply to the language.
  virtual std::string locate_crash(const Case& /*test*/) { return ""; }

  // Judges the case under the sanitizers. Nothing if they do not apply or cannot run.
  virtual std::optional<SanitizedRun> inspect(const Case& /*test*/, Fill /*fill*/) {
    return std::nullopt;
  }

  // Builds now what inspect() would.
  virtual void prepare_inspection(Fill /*fill*/) {}

  // Where its first `seconds` on the case go. Nothing if the language cannot be sampled.
  virtual std::optional<source::Profile> profile(const Case& /*test*/, double /*seconds*/) {
    return std::nullopt;
  }

  // Null if the program cannot be looked into.
  virtual const Tracer* tracer() { return nullptr; }

  virtual double time_limit() const { return 1; }
};

}  // namespace grader::judge
