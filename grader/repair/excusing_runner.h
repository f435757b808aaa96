#pragma once

#include <mutex>

#include "grader/judge/runner.h"

namespace grader::repair {

// An edited program, whose time-outs are not held against it where the original has them too. Those
// cases come out as unchecked. Any number of threads may call it at once.
class ExcusingRunner : public judge::Runner {
 public:
  // The runners must outlive it. `short_share` is of the time limit, and ample for small cases.
  ExcusingRunner(judge::Runner& edited, judge::Runner& original, double short_share)
      : edited_(edited), original_(original), short_share_(short_share) {}

  judge::Judgement judge(const Case& test) override;
  judge::Judgement screen(const Case& test, double time_share) override {
    return edited_.screen(test, time_share);
  }
  judge::Judgement confirm(const Case& test) override { return edited_.confirm(test); }
  judge::Judgement repeat_afresh(const judge::Trial& warm) override {
    return warm.judgement.passed() ? edited_.repeat_afresh(warm) : warm.judgement;
  }
  bool warm_runs_discredited() const override { return edited_.warm_runs_discredited(); }
  const Tracer* tracer() override { return edited_.tracer(); }
  double time_limit() const override { return edited_.time_limit(); }

  // The first on which both ran out of time, if any.
  std::optional<std::string> excused_input() const;

 private:
  judge::Runner& edited_;
  judge::Runner& original_;
  const double short_share_;
  mutable std::mutex mutex_;
  std::optional<std::string> excused_;
};

}  // namespace grader::repair
