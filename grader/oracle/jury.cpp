#include "grader/oracle/jury.h"

#include <algorithm>
#include <atomic>
#include <set>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/packages/verdict_rules.h"

namespace grader::oracle {
namespace {

// Packages link one file into several groups.
std::vector<const StoredCase*> distinct_cases(const ProblemSpec& spec) {
  std::vector<const StoredCase*> cases;
  std::set<std::string> seen;
  for (const StoredCase& stored : spec.stored) {
    std::string key = join(stored.rules.checker_arguments, " ");
    for (const fs::path& file : {stored.input, stored.answer})
      key += '\0' + (file.empty() ? file : fs::canonical(file)).string();
    if (seen.insert(key).second) cases.push_back(&stored);
  }
  return cases;
}

class JuryRunner {
 public:
  JuryRunner(const ProblemSpec& spec, const Checking& checking, bool timed)
      : spec_(spec), checking_(checking), timed_(timed) {
    constexpr double kLongestTimedRun = 60;
    limits_.cpu_seconds = timed ? kLongestTimedRun : spec.reference_time_limit;
    limits_.memory_mb = std::max(limits_.memory_mb, spec.info.memory_limit_mb.value_or(0));
  }

  std::string key(const program::Toolchain& toolchain) const {
    packages::Arguments parts{fmt::format("jury 1 {} {}", timed_, limits_.cpu_seconds),
                              spec_.info.fingerprint};
    for (const packages::JuryProgram& each : spec_.jury)
      parts.push_back(
          fmt::format("{} {}", toolchain.fingerprint(each.source), each.sets_time_limit));
    for (const packages::TimedProgram& each :
         timed_ ? spec_.also_timed : decltype(spec_.also_timed)())
      parts.push_back(toolchain.fingerprint(each.source) + join(each.cases, " "));
    for (const StoredCase* stored : cases_) {
      for (const fs::path& file : {stored->input, stored->answer})
        parts.push_back(file.empty() ? "" : sha256_of_file(file));
    }
    return join(parts, "\n");
  }

  JuryTrial run(const std::deque<Reference>& panel, const program::Toolchain& toolchain,
                const program::Interactor* interactor) {
    const std::vector<packages::JuryProgram>& jury = spec_.jury;
    if (timed_) {
      spec_.tell(fmt::format("Timing the accepted programs of {}, which states no time limit",
                             spec_.info.id));
      run_each(spec_.jobs, jury.size(), [&](size_t i) { compiles(panel[i]); });
    }
    JuryTrial trial;
    for (size_t i = 0; i < jury.size(); ++i) {
      const bool times = timed_ && jury[i].sets_time_limit;
      if (trial.soundest && !times) continue;
      double seconds = 0;
      if (const std::string fault = first_fault(panel[i], seconds); !fault.empty()) {
        trial.faults += fmt::format("{} {}\n", jury[i].source.file.filename().string(), fault);
        continue;
      }
      if (!trial.soundest) trial.soundest = i;
      if (times) trial.slowest_seconds = std::max(trial.slowest_seconds, seconds);
    }
    for (size_t i = 0; timed_ && trial.soundest && i < spec_.also_timed.size(); ++i) {
      const packages::TimedProgram& wrong = spec_.also_timed[i];
      const Reference timed(wrong.source, spec_, toolchain, interactor);
      trial.slowest_seconds = std::max(trial.slowest_seconds, slowest_run(timed, wrong.cases));
    }
    return trial;
  }

  // Whether something other than a program may have failed it.
  bool disturbed() const { return disturbed_; }

 private:
  bool compiles(const Reference& candidate) {
    try {
      return candidate.program().build().program != nullptr;
    } catch (const HarnessError&) {
      disturbed_ = true;
      return false;
    }
  }

  // A program that does not end would set no useful limit, and fails its own check later.
  double slowest_run(const Reference& timed, const std::vector<std::string>& globs) {
    if (!compiles(timed)) return 0;
    std::vector<double> seconds(cases_.size());
    std::atomic<bool> hangs = false;
    run_each(spec_.jobs, cases_.size(), [&](size_t i) {
      const auto covers = [&](const std::string& glob) {
        return glob.empty() || packages::glob_matches(glob, cases_[i]->name);
      };
      if (hangs || std::ranges::none_of(globs, covers)) return;
      const sandbox::Run run = timed.run(cases_[i]->read(), limits_, /*warm=*/false).run;
      if (run.ending == sandbox::Run::Ending::kCpuLimit) hangs = true;
      seconds[i] = run.cpu_seconds;
    });
    return hangs ? 0 : std::ranges::max(seconds);
  }

  // Empty if it passes every case.
  std::string first_fault(const Reference& candidate, double& slowest) {
    if (!compiles(candidate)) return "does not compile";
    size_t next = 0;
    std::string fault;
    run_in_order(spec_.jobs, [&]() -> Task {
      if (next == cases_.size()) return {};
      return [&, &stored = *cases_[next++]]() -> Delivery {
        double seconds = 0;
        bool passed = false;
        try {
          passed = passes(candidate, stored.read(), seconds);
        } catch (const HarnessError&) {
          disturbed_ = true;
        }
        return [&, passed, seconds] {
          slowest = std::max(slowest, seconds);
          if (!passed) fault = "fails on " + stored.name + stored.answer.extension().string();
          return passed;
        };
      };
    });
    return fault;
  }

  bool passes(const Reference& candidate, const Case& test, double& seconds) const {
    const program::Interaction done = candidate.run(test, limits_, /*warm=*/false);
    seconds = done.run.cpu_seconds;
    if (spec_.is_interactive()) return done.ruling && done.ruling->accepted;
    return done.run.succeeded() &&
           (!test.answer || checking_.check(test, *test.answer, done.run.output).accepted);
  }

  const ProblemSpec& spec_;
  const Checking& checking_;
  const bool timed_;
  const std::vector<const StoredCase*> cases_ = distinct_cases(spec_);
  sandbox::Limits limits_ = packages::kToolLimits;
  std::atomic<bool> disturbed_ = false;
};

}  // namespace

JuryTrial try_jury(const ProblemSpec& spec, const std::deque<Reference>& panel,
                   const Checking& checking, const program::Toolchain& toolchain,
                   const program::Interactor* interactor, bool timed) {
  JuryRunner runner(spec, checking, timed);
  JuryTrial trial;
  const fs::path kept = toolchain.kept_folder(runner.key(toolchain), [&](const fs::path& folder) {
    trial = runner.run(panel, toolchain, interactor);
    if (runner.disturbed() || !trial.soundest) return false;
    write_file(folder / "soundest", std::to_string(*trial.soundest));
    write_file(folder / "slowest", fmt::format("{}", trial.slowest_seconds));
    write_file(folder / "faults", trial.faults);
    return true;
  });
  if (kept.empty()) return trial;
  return {parse_integer(read_file(kept / "soundest")),
          parse_number(read_file(kept / "slowest")).value(), read_file(kept / "faults")};
}

}  // namespace grader::oracle
