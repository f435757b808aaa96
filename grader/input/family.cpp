#include "grader/input/family.h"

#include <array>
#include <bit>
#include <cmath>

namespace grader::input {
namespace {

enum class Course {
  kRandom,
  kLowest,
  kHighest,
  kMiddle,
  kCountingUp,
  kCountingDown,
  kRising,
  kFalling,
  kNearLowest,
  kNearHighest,
  kPeriodic,
  kAlternating,
  kLowThenHigh,
  kHighThenLow,
  kOneApart,
  kPeak,       // Quadratic for a quicksort that takes the middle item as its pivot.
  kOneBucket,  // Of the C++ library's hash tables.
  kThueMorse,  // It and its complement have one polynomial hash modulo 2^64.
};

Course course_of(int64_t length, Random& own) {
  using enum Course;
  static constexpr std::array kOfOne{kHighest, kHighest, kHighest, kHighest, kLowest,
                                     kLowest,  kMiddle,  kRandom,  kRandom};
  static constexpr std::array kUsual{kRandom, kLowest, kHighest, kCountingUp, kLowest, kHighest};
  if (length <= 1) return own.pick(kOfOne);
  if (own.chance(0.5)) return own.pick(kUsual);
  return static_cast<Course>(own.below(static_cast<int>(kThueMorse) + 1));
}

// A table keeps one of these sizes while it has fewer keys than that, so its first multiples all
// share a bucket.
uint64_t colliding_offset(Interval bounds, int64_t index, int64_t length) {
  int64_t buckets = 13;
  for (const int64_t prime : {541, 1109, 2357, 5087, 10'273, 20'753, 42'043, 85'229, 172'933}) {
    if (prime <= length && static_cast<uint64_t>(prime * prime) <= bounds.span()) buckets = prime;
  }
  return index % (buckets - 1) * buckets;
}

}  // namespace

uint64_t Habit::choice(uint64_t options) const {
  return family_ <= 2 ? 0 : own_random().below(options);
}

int64_t Habit::count(int64_t reach) const {
  switch (choice(12)) {
    case 1:
      return reach / 2;
    case 2:
      return std::llround(std::sqrt(reach));
    case 3:
      return std::min<int64_t>(reach, 1);
    default:
      return reach;
  }
}

int64_t Habit::value(Interval bounds, int64_t index, int64_t length, Random& random) const {
  using enum Course;
  Random own = own_random();
  const uint64_t span = bounds.span();
  const auto above_lowest = [&](__uint128_t offset) {
    return static_cast<int64_t>(bounds.low +
                                static_cast<uint64_t>(offset % (__uint128_t{span} + 1)));
  };
  const auto at_step = [&](int64_t step) {
    return above_lowest(__uint128_t{span} * step / std::max<int64_t>(length - 1, 1));
  };
  const auto end = [&](bool high) { return high ? bounds.high : bounds.low; };
  switch (family_ == 1 ? kRandom : family_ == 2 ? kHighest : course_of(length, own)) {
    case kRandom:
      break;
    case kLowest:
      return bounds.low;
    case kHighest:
      return bounds.high;
    case kMiddle:
      return above_lowest(span / 2);
    case kCountingUp:
      return above_lowest(index);
    case kCountingDown:
      return above_lowest(span - static_cast<uint64_t>(index % (__uint128_t{span} + 1)));
    case kRising:
      return at_step(index);
    case kFalling:
      return at_step(length - 1 - index);
    case kNearLowest:
      return above_lowest(random.below(own.chance(0.5) ? 2 : 10));
    case kNearHighest:
      return above_lowest(span - random.below(std::min<uint64_t>(span, 99) + 1));
    case kPeriodic:
      return Random(family_ + slot_, index % own.between(2, 5)).between(bounds.low, bounds.high);
    case kAlternating:
      return end(index % 2 == 1);
    case kLowThenHigh:
      return end(2 * index >= length);
    case kHighThenLow:
      return end(2 * index < length);
    case kOneApart:
      return end(own.chance(0.5) == (index == length - 1));
    case kPeak:
      return at_step(2 * std::min(index, length - 1 - index));
    case kOneBucket:
      return above_lowest(colliding_offset(bounds, index, length));
    case kThueMorse:
      return above_lowest(std::popcount(static_cast<uint64_t>(index)) % 2);
  }
  return random.between(bounds.low, bounds.high);
}

}  // namespace grader::input
