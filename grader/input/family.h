#pragma once

#include "grader/base/random.h"
#include "grader/input/domain.h"

namespace grader::input {

// Setters build their hardest tests from a few habits: equal values, runs, long paths. A family of
// inputs gives each field one habit, whatever the size. In family 1 all values are random, and in
// family 2 all are at their highest.
class Habit {
 public:
  Habit(uint64_t family, size_t slot) : family_(family), slot_(slot) {}

  // One of `options`, from 0, which is always the first in those two.
  uint64_t choice(uint64_t options) const;
  // How far above its least a count is, if it could be `reach`.
  int64_t count(int64_t reach) const;
  // The value at `index` of a list or a column of `length`. `bounds` is not empty.
  int64_t value(Interval bounds, int64_t index, int64_t length, Random& random) const;

 private:
  Random own_random() const { return Random(family_, slot_); }

  uint64_t family_;
  size_t slot_;
};

}  // namespace grader::input
