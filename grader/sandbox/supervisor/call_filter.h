#pragma once

#include <linux/filter.h>

#include <vector>

#include "grader/sandbox/isolation.h"

namespace grader {

// Which system calls a program may make, enforced by seccomp. Any call that is not listed fails
// with ENOSYS. Calls that start a task or send a signal are referred to the Referee.
class CallFilter {
 public:
  explicit CallFilter(const Isolation& isolation);

  // Binds the calling process, and sets `listener` if calls are referred. Allocates nothing, and
  // returns false with errno set on failure.
  bool enforce(int& listener) const;

 private:
  bool referrals_;
  std::vector<sock_filter> instructions_;
};

}  // namespace grader
