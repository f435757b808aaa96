#pragma once

#include <functional>
#include <thread>

#include "grader/base/interrupt.h"

namespace grader::inline base {

// Does ahead of time, on a thread of its own, work that whoever needs it would otherwise do. So its
// errors are dropped, and the destructor interrupts it.
class Background {
 public:
  explicit Background(std::function<void()> work);
  ~Background();

 private:
  ThreadInterrupt interrupt_;
  std::thread thread_;
};

}  // namespace grader::inline base
