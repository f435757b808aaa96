#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/input/expression.h"

namespace grader::input {

// Both ends are included. Empty if `low` is above `high`.
struct Interval {
  int64_t low = 0;
  int64_t high = 0;

  bool empty() const { return low > high; }
  bool holds(int64_t value) const { return low <= value && value <= high; }
  // One less than the number of values, which may itself not fit.
  uint64_t span() const { return static_cast<uint64_t>(high) - static_cast<uint64_t>(low); }
  int64_t nearest(int64_t value) const { return std::max(low, std::min(value, high)); }
};

struct Range {
  Expression low;
  Expression high;

  Interval evaluate(const std::vector<int64_t>& values) const {
    return {low.evaluate(values), high.evaluate(values)};
  }
};

// What a single value of an input may be. Every value is held as a whole number: a decimal in
// units of its last place, and a word or character as its position in `words`.
struct Domain {
  Range range;
  int decimals = 0;
  // Those beyond `range` appear only as a border or in exact numbers.
  std::vector<std::string> words;
  // The values are characters, written with no space between them.
  bool joined = false;

  // The parsers throw a UsageError that gives the cause but not the place.
  // "1..n" or "-0.50..0.50".
  static Domain numbers(std::string_view text, const Names& names);
  // "a-z_".
  static Domain alphabet(std::string_view text);
  static Domain choice(std::vector<std::string> words);

  std::string spell(int64_t value) const;
  std::optional<int64_t> value_of(std::string_view token) const;
  // For messages: "a whole number from 1 to 5".
  std::string describe(Interval interval) const;
};

// An expression, or two with ".." between them.
Range parse_range(std::string_view text, const Names& names);
bool has_two_ends(std::string_view text);
// An expression for how many there are of something.
Expression parse_amount(std::string_view text, const Names& names);

}  // namespace grader::input
