#include "grader/judge/suite.h"

#include <algorithm>

#include "grader/base/interrupt.h"
#include "grader/base/pool.h"

namespace grader::judge {
namespace {

// Warm timings are noisy, so the slowest few are candidates for the slowest.
constexpr size_t kSlowestKept = 3;

}  // namespace

SuiteRun::SuiteRun(Runner& runner, const Suite& suite, SuiteRules& rules, SuiteOptions options)
    : runner_(runner), suite_(suite), rules_(rules), options_(options) {
  rules_.start();
  for (size_t index = 0; index < suite.size(); ++index) ++tally_of(index).total;
}

void SuiteRun::resume(const std::function<Take(const Trial&)>& study,
                      const std::function<bool(size_t)>& may_start) {
  const auto deliver = [&](size_t index, const std::optional<Trial>& trial, const Take& take) {
    next_ = index + 1;
    if (!trial) --tally_of(index).total;
    if (!trial || !rules_.is_due(index)) return true;
    count(index, trial->judgement.verdict);
    add(*trial);
    rules_.record(index, *trial);
    return take(*trial) && may_go_on();
  };
  size_t ahead = next_;
  run_in_order(options_.jobs, [&]() -> Task {
    while (ahead < suite_.size() && !rules_.is_due(ahead)) ++ahead;
    if (ahead == suite_.size() || !may_go_on() || (may_start && !may_start(ahead))) return {};
    const size_t index = ahead++;
    return [&, index, known = rules_.passed_before(index)]() -> Delivery {
      if (known) {
        return [this, index] {
          next_ = index + 1;
          if (rules_.is_due(index)) count(index, Verdict::kAC);
          return may_go_on();
        };
      }
      std::optional<Trial> trial;
      if (std::optional<Case> test = suite_[index].make()) {
        Judgement judgement =
            rules_.needs_fresh_runs() ? runner_.judge_afresh(*test) : runner_.judge(*test);
        trial = {std::move(*test), std::move(judgement)};
      }
      Take take = trial ? study(*trial) : Take();
      return [&, index, trial = std::move(trial), take = std::move(take)] {
        return deliver(index, trial, take);
      };
    };
  });
}

void SuiteRun::count(size_t index, Verdict verdict) {
  Tally& tally = tally_of(index);
  ++tally.run;
  tally.passed += verdict == Verdict::kAC;
  tally.unchecked += verdict == Verdict::kUnchecked;
}

void SuiteRun::add(const Trial& trial) {
  const Judgement& judgement = trial.judgement;
  if (judgement.fresh) peak_memory_kb_ = std::max(peak_memory_kb_, judgement.peak_memory_kb);
  overruns_ += is_overrun(judgement.verdict);
  if (!judgement.failed()) {
    track_extremes(trial);
  } else if (!failure_ || rules_.rank(judgement) < rules_.rank(failure_->judgement)) {
    failure_ = trial;
  }
}

void SuiteRun::track_extremes(const Trial& trial) {
  const double seconds = trial.judgement.cpu_seconds;
  const auto faster = [&](const Trial& kept) { return kept.judgement.cpu_seconds < seconds; };
  const auto place = std::find_if(slowest_.begin(), slowest_.end(), faster);
  if (place != slowest_.end() || slowest_.size() < kSlowestKept) slowest_.insert(place, trial);
  if (slowest_.size() > kSlowestKept) slowest_.pop_back();
  if (!largest_ || trial.test.input.size() > largest_->test.input.size()) largest_ = trial;
}

void SuiteRun::confirm_passes() {
  std::vector<Trial> extremes = slowest_;
  const auto is_largest = [&](const Trial& slow) {
    return slow.test.input == largest_->test.input;
  };
  if (largest_ && std::ranges::none_of(extremes, is_largest)) extremes.push_back(*largest_);
  run_each(options_.jobs, extremes.size(), [&](size_t index) {
    Trial& trial = extremes[index];
    if (!trial.judgement.fresh) trial.judgement = runner_.repeat_afresh(trial);
  });
  slowest_.clear();
  for (const Trial& trial : extremes) add(trial);
}

void with_warm_restart(const Runner& runner, const std::function<void()>& attempt) {
  const bool trusted = !runner.warm_runs_discredited();
  attempt();
  if (trusted && runner.warm_runs_discredited() && !interrupted()) attempt();
}

void run_suite(Runner& runner, const Suite& suite, SuiteRules& rules, SuiteOptions options) {
  with_warm_restart(runner, [&] {
    SuiteRun run(runner, suite, rules, options);
    run.resume([](const Trial&) { return [](const Trial&) { return true; }; });
    run.confirm_passes();
  });
}

}  // namespace grader::judge
