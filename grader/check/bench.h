#pragma once

#include <functional>
#include <optional>

#include "grader/base/stopwatch.h"
#include "grader/check/events.h"
#include "grader/check/ledger.h"
#include "grader/check/plan.h"
#include "grader/judge/judge.h"

namespace grader {

// A number of runs and of seconds, counted down from construction.
class Budget {
 public:
  Budget(uint64_t runs, double seconds) : runs_(runs), seconds_(seconds) {}

  uint64_t runs_left() const { return runs_; }
  double seconds_left() const { return seconds_ - clock_.seconds(); }
  bool spent() const { return runs_ == 0 || seconds_left() <= 0; }
  void take(uint64_t runs) { runs_ -= std::min(runs, runs_); }

 private:
  uint64_t runs_;
  double seconds_;
  Stopwatch clock_;
};

// Inputs to try on the program, in order.
struct Probe {
  const std::vector<std::string>& inputs;
  // The probe stops at the first observation that this accepts.
  std::function<bool(const Observation&)> wanted = [](const Observation&) { return false; };
  // Inputs that this refuses are passed over.
  std::function<bool(const std::string&)> eligible = [](const std::string&) { return true; };
  double time_share = 1;
};

struct ProbeResult {
  const Observation* hit = nullptr;
  size_t index = 0;
  // Whether it got to a hit or to the end before the budget ran out.
  bool complete = true;
};

// What the stages of one hunt share: the program under test, the record of its runs, and the
// progress that the listener sees.
class Bench {
 public:
  Bench(Judge& its_judge, const HuntPlan& its_plan, Listener& its_listener)
      : judge(its_judge),
        problem(its_judge.problem()),
        plan(its_plan),
        listener(its_listener),
        ledger(problem),
        trusts_warm_runs_(!judge.warm_runs_discredited()) {}

  Bench with_empty_ledger() const;

  // Screens the inputs on all workers. One that is in the ledger is not run again.
  ProbeResult probe(const Probe& probe, Budget& budget);

  // A share of the time limit that is still ample for any case that has passed so far, and for
  // one that takes `seconds`.
  double short_time_share(double seconds = 0) const;

  // Whether the runs so far cannot be trusted, so that this hunt is about to start again.
  bool warm_runs_misled() const { return trusts_warm_runs_ && judge.warm_runs_discredited(); }

  // Counts a run and tells the listener.
  void report_run(std::optional<double> seconds_left);

  Judge& judge;
  const Problem& problem;
  const HuntPlan& plan;
  Listener& listener;
  Ledger ledger;
  Progress progress;

 private:
  Stopwatch clock_;
  bool trusts_warm_runs_;
};

}  // namespace grader
