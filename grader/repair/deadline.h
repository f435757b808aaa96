#pragma once

#include <exception>

#include "grader/base/stopwatch.h"

namespace grader::repair {

// Ends work that a slow program has drawn out.
class Deadline {
 public:
  class Passed : public std::exception {};

  explicit Deadline(double seconds) : seconds_(seconds) {}

  double seconds_left() const { return seconds_ - clock_.seconds(); }
  void throw_if_passed() const {
    if (seconds_left() <= 0) throw Passed();
  }

 private:
  double seconds_;
  Stopwatch clock_;
};

}  // namespace grader::repair
