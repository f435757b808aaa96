#include "grader/base/deadline.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <mutex>

#include "grader/base/error.h"

namespace grader::inline base {
namespace {

struct WorkTime {
  std::mutex mutex;
  int pauses = 0;
  double seconds_before = 0;
  Stopwatch since_resumed;
};

WorkTime& work_time() {
  static WorkTime time;
  return time;
}

}  // namespace

WorkClock::Pause::Pause() {
  WorkTime& time = work_time();
  const std::lock_guard lock(time.mutex);
  if (time.pauses++ == 0) time.seconds_before += time.since_resumed.seconds();
}

WorkClock::Pause::~Pause() {
  WorkTime& time = work_time();
  const std::lock_guard lock(time.mutex);
  if (--time.pauses == 0) time.since_resumed = {};
}

double WorkClock::now() {
  WorkTime& time = work_time();
  const std::lock_guard lock(time.mutex);
  return time.seconds_before + (time.pauses > 0 ? 0 : time.since_resumed.seconds());
}

Deadline::Deadline(double seconds, Clock clock)
    : ThreadInterrupt(current()), seconds_(seconds), clock_(clock) {
  timer_ = std::jthread([this](const std::stop_token& stop) {
    constexpr double kShortestSleep = 0.01;
    constexpr double kLongestSleep = 3600;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (own_seconds_left() > 0 && !stop.stop_requested()) {
      const std::chrono::duration<double> sleep(
          std::clamp(own_seconds_left(), kShortestSleep, kLongestSleep));
      stopped.wait_for(lock, stop, sleep, [] { return false; });
    }
    raise();
  });
}

bool Deadline::run(const std::function<void()>& work) const {
  try {
    const Scope scope(this);
    work();
    return true;
  } catch (const Interrupted&) {
    if (interrupted() || !is_raised()) throw;
    return false;
  }
}

double Deadline::own_seconds_left() const {
  return seconds_ - (clock_ == Clock::kWall ? wall_.seconds() : work_.seconds());
}

double Deadline::seconds_left() const {
  return std::min(own_seconds_left(), ThreadInterrupt::seconds_left());
}

double seconds_to_deadline() {
  const ThreadInterrupt* own = ThreadInterrupt::current();
  return own != nullptr ? own->seconds_left() : HUGE_VAL;
}

}  // namespace grader::inline base
