#pragma once

#include <linux/filter.h>

#include <vector>

#include "grader/sandbox/sandbox.h"

namespace grader::sandbox {

// Which system calls a program may make, enforced by seccomp. Any call that is not listed fails
// with ENOSYS. Calls that start a task or send a signal are referred to the Referee. Where the
// kernel cannot refer, the filter itself lets a program start only threads and signal only itself.
//
// With or without isolation, it keeps a program's standard streams blocking, as files are. Node
// would make a pipe non-blocking, queue what does not fit, and lose that at process.exit().
class CallFilter {
 public:
  explicit CallFilter(const Confinement& confinement);

  // Binds the calling process, and sets `listener` if calls are referred. Allocates nothing, and
  // returns false with errno set on failure.
  bool enforce(int& listener) const;

 private:
  Isolation isolation_;
  std::vector<sock_filter> instructions_;
};

}  // namespace grader::sandbox
