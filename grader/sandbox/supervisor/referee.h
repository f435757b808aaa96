#pragma once

#include <linux/seccomp.h>
#include <sys/types.h>

#include <bitset>
#include <csignal>

#include "grader/base/descriptor.h"

namespace grader::sandbox {

// Rules on the calls that the seccomp filter refers to the supervisor. A process may signal only
// itself, may have a bounded number of threads, and may fork only as allow_forks() says. Rulings
// rest on registers alone, which the caller cannot change while it waits.
class Referee {
 public:
  explicit Referee(Descriptor listener = Descriptor());

  // Readable when a call is waiting. Negative if calls are not referred.
  int descriptor() const { return listener_.get(); }

  // Starts a run in which `count` forks succeed.
  void allow_forks(int count) {
    forks_left_ = count;
    fork_refused_ = false;
    signals_.reset();
  }

  void rule_on_next_call();

  // Whether it has let a process send itself `signal` in this run.
  bool allowed_signal(int signal) const { return signals_.test(signal); }
  bool refused_fork() const { return fork_refused_; }

 private:
  // 0, or the error that the call gets.
  int objection_to(const seccomp_notif& call);

  Descriptor listener_;
  int forks_left_ = 0;
  bool fork_refused_ = false;
  std::bitset<NSIG> signals_;
};

}  // namespace grader::sandbox
