#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "grader/judge/runner.h"

namespace grader::judge {

// Cases that were skipped count in `total` but not in `run`.
struct Tally {
  int passed = 0;
  int run = 0;
  int total = 0;
  int unchecked = 0;

  int failed() const { return run - passed - unchecked; }
};

// What the caller decides about a run of a suite. The default runs every case. Calls never overlap.
class SuiteRules {
 public:
  virtual ~SuiteRules() = default;

  // Whether no pass may come from a warm start, which a program can tell from a fresh one.
  virtual bool needs_fresh_runs() const { return false; }
  // Comes first, and again if the warm runs so far must be forgotten.
  virtual void start() {}
  // A case that is not due is skipped. This is asked in the suite's order, maybe more than once.
  virtual bool is_due(size_t /*index*/) { return true; }
  // Whether the case is known to pass, so that it counts without being run.
  virtual bool passed_before(size_t /*index*/) { return false; }
  // Hears of each case that was run, in order.
  virtual void record(size_t /*index*/, const Trial& /*trial*/) {}
  // The program's verdict is that of its first failure of the lowest rank.
  virtual int rank(const Judgement& /*failure*/) const { return 0; }
};

struct SuiteOptions {
  int jobs = 1;
  // The rest of the suite is skipped after this many runs have passed a limit.
  int most_overruns = 1;
  uint64_t most_cases = std::numeric_limits<uint64_t>::max();
};

// One program's run of a suite, which can pause and go on. Every verdict and score comes from one.
// The result does not depend on the number of jobs.
class SuiteRun {
 public:
  // The arguments must outlive it. Use it within with_warm_restart.
  SuiteRun(Runner& runner, const Suite& suite, SuiteRules& rules, SuiteOptions options);

  // Judges the cases that are left, in order. A worker calls `study` with each trial. What that
  // gives is called in order if the trial counts, and the run pauses when it returns false.
  // It also pauses before the first index that `may_start` refuses.
  using Take = std::function<bool(const Trial&)>;
  void resume(const std::function<Take(const Trial&)>& study,
              const std::function<bool(size_t)>& may_start = nullptr);

  // Takes in a trial from outside the suite, which counts in neither tally.
  void add(const Trial& trial);

  // Runs the slowest and the largest of the warm passes again in fresh processes.
  void confirm_passes();

  const Tally& samples() const { return samples_; }
  const Tally& others() const { return others_; }
  uint64_t cases_counted() const { return samples_.run + others_.run; }
  size_t cases_left() const { return suite_.size() - next_; }
  bool overran_enough() const { return overruns_ >= options_.most_overruns; }
  // The failure that gives the verdict.
  const std::optional<Trial>& failure() const { return failure_; }
  // Of the cases that did not fail. Null if there is none.
  const Trial* slowest() const { return slowest_.empty() ? nullptr : &slowest_.front(); }
  const Trial* largest() const { return largest_ ? &*largest_ : nullptr; }
  // From fresh runs only.
  int64_t peak_memory_kb() const { return peak_memory_kb_; }

 private:
  Tally& tally_of(size_t index) { return suite_[index].group == kSampleGroup ? samples_ : others_; }
  bool may_go_on() const { return !overran_enough() && cases_counted() < options_.most_cases; }
  void count(size_t index, Verdict verdict);
  void track_extremes(const Trial& trial);

  Runner& runner_;
  const Suite& suite_;
  SuiteRules& rules_;
  const SuiteOptions options_;

  size_t next_ = 0;
  Tally samples_;
  Tally others_;
  int overruns_ = 0;
  std::optional<Trial> failure_;
  std::vector<Trial> slowest_;
  std::optional<Trial> largest_;
  int64_t peak_memory_kb_ = 0;
};

// Calls `attempt`, and once more if a warm run misled it, since nothing that it learnt from the
// others can then be trusted. The second time every run is fresh.
void with_warm_restart(const Runner& runner, const std::function<void()>& attempt);

// Runs the whole suite, and confirms its passes.
void run_suite(Runner& runner, const Suite& suite, SuiteRules& rules, SuiteOptions options);

}  // namespace grader::judge
