#include "grader/judge/run_gate.h"

namespace grader {

RunGate& RunGate::shared() {
  static RunGate gate;
  return gate;
}

RunGate::Pass::Pass(RunGate& gate, bool alone) : gate_(gate), alone_(alone) {
  std::unique_lock lock(gate.mutex_);
  if (alone) ++gate.wanting_solitude_;
  gate.changed_.wait(lock, [&] { return (alone ? gate.inside_ : gate.wanting_solitude_) == 0; });
  joined_others_ = gate.inside_++ > 0;
  number_ = ++gate.admitted_;
}

RunGate::Pass::~Pass() {
  const std::lock_guard lock(gate_.mutex_);
  --gate_.inside_;
  if (alone_) --gate_.wanting_solitude_;
  gate_.changed_.notify_all();
}

bool RunGate::Pass::had_company() const {
  const std::lock_guard lock(gate_.mutex_);
  return joined_others_ || gate_.admitted_ != number_;
}

}  // namespace grader
