#include "grader/check/bench.h"

#include <algorithm>
#include <unordered_set>

#include "grader/judge/pool.h"
#include "grader/problem/simplifier.h"

namespace grader {
namespace {

// One call of Bench::probe.
class ProbeRun {
 public:
  ProbeRun(Bench& bench, const Probe& probe, Budget& budget)
      : bench_(bench), probe_(probe), budget_(budget), runs_left_(budget.runs_left()) {}

  ProbeResult run() {
    run_in_order(bench_.plan.jobs, [this] { return next_task(); });
    if (result_.hit == nullptr && known_hit_.hit != nullptr) return known_hit_;
    result_.complete = result_.hit != nullptr || next_ == probe_.inputs.size();
    return result_;
  }

 private:
  Task next_task() {
    for (; next_ < probe_.inputs.size() && known_hit_.hit == nullptr; ++next_) {
      const std::string& input = probe_.inputs[next_];
      if (started_.contains(input)) continue;
      const Observation* known = bench_.ledger.find(input);
      if (known != nullptr && !(known->cut_short && probe_.time_share >= 1)) {
        if (probe_.wanted(*known) && probe_.eligible(input)) known_hit_ = {known, next_};
      } else if (probe_.eligible(input)) {
        if (runs_left_ == 0 || budget_.seconds_left() <= 0) break;
        --runs_left_;
        started_.insert(input);
        return [this, index = next_++] { return screen(index); };
      }
    }
    return {};
  }

  Delivery screen(size_t index) {
    const std::string& input = probe_.inputs[index];
    const Simplifier* simplifier = bench_.problem.simplifier();
    std::optional<Case> test =
        simplifier != nullptr ? simplifier->admit(input) : Case{.input = input};
    if (!test) {
      return [this, &input] {
        bench_.ledger.record_invalid(input);
        budget_.take(1);
        return true;
      };
    }
    Trial trial{.judgement = bench_.judge.screen(*test, probe_.time_share)};
    trial.test = std::move(*test);
    return [this, index, trial = std::move(trial)] {
      Observation& observation = bench_.ledger.record(trial.test, trial.judgement);
      observation.cut_short = observation.verdict == Verdict::kTLE && probe_.time_share < 1;
      budget_.take(1);
      bench_.report_run(budget_.seconds_left());
      if (probe_.wanted(observation)) result_ = {&observation, index};
      return result_.hit == nullptr;
    };
  }

  Bench& bench_;
  const Probe& probe_;
  Budget& budget_;
  // The budget is charged on delivery; this counts tasks as they start.
  uint64_t runs_left_;
  size_t next_ = 0;
  std::unordered_set<std::string_view> started_;
  ProbeResult result_;
  // A hit from the ledger stands only if no input before it turns out to be one.
  ProbeResult known_hit_;
};

}  // namespace

Bench Bench::with_empty_ledger() const {
  Bench other(judge, plan, listener);
  other.progress = progress;
  other.clock_ = clock_;
  return other;
}

ProbeResult Bench::probe(const Probe& probe, Budget& budget) {
  return ProbeRun(*this, probe, budget).run();
}

double Bench::short_time_share(double seconds) const {
  constexpr double kShortestSeconds = 0.15;
  const double ample = std::max({kShortestSeconds, 2 * progress.slowest_seconds, 2 * seconds});
  return std::min(1.0, ample / judge.limits().cpu_seconds);
}

void Bench::report_run(std::optional<double> seconds_left) {
  ++progress.runs;
  progress.seconds = clock_.seconds();
  progress.seconds_left = seconds_left;
  listener.on_progress(progress);
}

}  // namespace grader
