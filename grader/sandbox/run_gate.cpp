#include "grader/sandbox/run_gate.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

namespace grader::sandbox {
namespace {

// Only timing rests on it, so a failure or a signal is no error.
Descriptor gate_lock(const fs::path& file, int how) {
  Descriptor lock(::open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, S_IRUSR));
  if (lock) ::flock(lock.get(), how);
  return lock;
}

}  // namespace

RunGate& RunGate::shared() {
  static RunGate gate;
  return gate;
}

bool RunGate::admitted_this_thread() {
  const std::lock_guard lock(mutex_);
  return std::ranges::count(inside_, std::this_thread::get_id()) > 0;
}

RunGate::Pass::Pass(RunGate& gate, bool alone) : gate_(gate), alone_(alone) {
  std::unique_lock lock(gate.mutex_);
  if (alone) ++gate.wanting_solitude_;
  gate.changed_.wait(lock,
                     [&] { return alone ? gate.inside_.empty() : gate.wanting_solitude_ == 0; });
  joined_others_ = !gate.inside_.empty();
  gate.inside_.push_back(std::this_thread::get_id());
  number_ = ++gate.admitted_;
  lock.unlock();
  if (gate.folder_.empty()) return;
  // Whoever waits to be alone holds the turnstile, so that newcomers cannot keep it waiting.
  turnstile_ = gate_lock(gate.folder_ / "turnstile", LOCK_EX);
  room_ = gate_lock(gate.folder_ / "room", alone ? LOCK_EX : LOCK_SH);
  if (!alone) turnstile_.reset();
  joined_others_ |= !alone;
}

RunGate::Pass::~Pass() {
  const std::lock_guard lock(gate_.mutex_);
  gate_.inside_.erase(std::ranges::find(gate_.inside_, std::this_thread::get_id()));
  if (alone_) --gate_.wanting_solitude_;
  gate_.changed_.notify_all();
}

bool RunGate::Pass::had_company() const {
  const std::lock_guard lock(gate_.mutex_);
  return joined_others_ || gate_.admitted_ != number_;
}

}  // namespace grader::sandbox
