#pragma once

#include <vector>

namespace grader::inline base {

// The numbers of the cores that the calling thread may use, ascending. Empty if that is unknown.
std::vector<int> allowed_cores();

// Keeps the calling thread on these. Pinning only saves time, so a refusal is no error.
void allow_cores(const std::vector<int>& cores);

// Frees a new thread from the pin of the thread that started it.
void allow_all_cores();

// Keeps the calling thread on one core while it lives. Processes that the thread starts inherit
// that.
class CorePin {
 public:
  explicit CorePin(int core);
  CorePin(const CorePin&) = delete;
  CorePin& operator=(const CorePin&) = delete;
  ~CorePin();

  // The core that a CorePin holds the calling thread on, or -1.
  static int current();

 private:
  std::vector<int> cores_before_;
  int pin_before_;
};

}  // namespace grader::inline base
