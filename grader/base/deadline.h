#pragma once

#include <functional>
#include <thread>

#include "grader/base/interrupt.h"
#include "grader/base/stopwatch.h"

namespace grader::inline base {

// A stopwatch that stands still while this process compiles, since no budget pays for that.
class WorkClock {
 public:
  // Stops every WorkClock while it lives.
  class Pause {
   public:
    Pause();
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause();
  };

  double seconds() const { return now() - start_; }

 private:
  static double now();

  double start_ = now();
};

// Ends work at a set time, as an interrupt would, however deep in a run or a loop it is. It lies
// within the ThreadInterrupt of the thread that makes it.
class Deadline : public ThreadInterrupt {
 public:
  enum class Clock { kWall, kWork };

  Deadline(double seconds, Clock clock);

  // Returns whether `work` came to its end in time. Throws Interrupted for any other cause.
  bool run(const std::function<void()>& work) const;

  double seconds_left() const override;

 private:
  double own_seconds_left() const;

  const double seconds_;
  const Clock clock_;
  const Stopwatch wall_;
  const WorkClock work_;
  std::jthread timer_;
};

// Until the calling thread's nearest deadline. Infinite if it has none.
double seconds_to_deadline();

}  // namespace grader::inline base
