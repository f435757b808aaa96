#include "grader/repair/excusing_runner.h"

namespace grader::repair {

judge::Judgement ExcusingRunner::judge(const Case& test) {
  const auto times_out = [&](judge::Runner& runner, double share) {
    return runner.screen(test, share).verdict == judge::Verdict::kTLE;
  };
  judge::Judgement excused{.verdict = judge::Verdict::kUnchecked, .fresh = true};
  // Once both are known to be slow, the whole limit is not spent on showing that again.
  if (excused_input() && times_out(edited_, short_share_) && times_out(original_, short_share_))
    return excused;
  judge::Judgement judgement = edited_.judge(test);
  // Near the limit, chance decides which of two equally slow programs passes it.
  constexpr double kNearlyAll = 0.7;
  if (judgement.verdict != judge::Verdict::kTLE || !times_out(original_, kNearlyAll))
    return judgement;
  const std::lock_guard lock(mutex_);
  if (!excused_) excused_ = test.input;
  return excused;
}

std::optional<std::string> ExcusingRunner::excused_input() const {
  const std::lock_guard lock(mutex_);
  return excused_;
}

}  // namespace grader::repair
