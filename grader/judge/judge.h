#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "grader/judge/runner.h"
#include "grader/program/toolchain.h"

namespace grader::judge {

// Final figures, which take no language allowance.
struct LimitOverrides {
  std::optional<double> time_limit;
  std::optional<int64_t> memory_limit_mb;
};

// Picks out the inputs on which a failure must not be shown, and so does not count.
using Withheld = std::function<bool(const std::string&)>;

// Judges a compiled program on cases of one problem, in the sandbox. The problem and the toolchain
// must outlive it, and the build must have succeeded.
class Judge : public Runner {
 public:
  Judge(const Problem& problem, const program::Toolchain& toolchain, program::Build build,
        LimitOverrides overrides, Withheld withheld = nullptr);
  // For a build of an edited source: it has the original's limits and takes its input as that does.
  // The original must outlive it.
  Judge(const Judge& original, program::Build build);
  ~Judge() override;

  const sandbox::Limits& limits() const;
  const program::Build& build() const;

  Judgement judge(const Case& test) override;
  Judgement judge_afresh(const Case& test) override;
  Judgement screen(const Case& test, double time_share) override;
  // The same within `seconds`, with these files in the program's working folder. It takes the
  // input to be valid.
  Judgement screen_with(const Case& test, double seconds,
                        const std::map<std::string, std::string>& files);
  Judgement confirm(const Case& test) override;
  Judgement repeat_afresh(const Trial& warm) override;
  bool warm_runs_discredited() const override;
  std::string locate_crash(const Case& test) override;
  std::optional<SanitizedRun> inspect(const Case& test, Fill fill) override;
  void prepare_inspection(Fill fill) override;
  std::optional<source::Profile> profile(const Case& test, double seconds) override;
  const Tracer* tracer() override;
  double time_limit() const override { return limits().cpu_seconds; }

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace grader::judge
