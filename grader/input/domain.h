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
};

// What a single value of an input may be. Every value is held as a whole number: a decimal in
// units of its last place, and a word or character as its position in `words`.
struct Domain {
  Range range;
  int decimals = 0;
  // Only every `step`th value from the lower end is allowed.
  int64_t step = 1;
  // Zeros pad a number to this many digits.
  int width = 0;
  // Those beyond `range` appear only as a border or in exact numbers.
  std::vector<std::string> words;
  // The values are characters, written with no space between them.
  bool joined = false;

  // The parsers throw a UsageError that gives the cause but not the place.
  // "1..n" or "-0.50..0.50", perhaps with "step 2" or "width 2" after it.
  static Domain numbers(std::string_view text, const Names& names);
  // "a-z_".
  static Domain alphabet(std::string_view text);
  static Domain choice(std::vector<std::string> words);

  std::string spell(int64_t value) const;
  // Appends the same.
  void spell(int64_t value, std::string& text) const;
  std::optional<int64_t> value_of(std::string_view token) const;
  // What expressions see of a value.
  int64_t code(int64_t value) const { return words.empty() ? value : word_code(words[value]); }
  bool can_spell(std::string_view word) const;

  // These four heed the step. `ends` is what the range comes to.
  bool allows(Interval ends, int64_t value) const {
    return ends.holds(value) && Interval{ends.low, value}.span() % step == 0;
  }
  // Between two allowed values, it takes the one nearer to zero.
  int64_t nearest(Interval ends, int64_t value) const;
  // Consecutive numbers, one for each allowed value; with no step, the values themselves.
  Interval ranks(Interval ends) const;
  int64_t at_rank(Interval ends, int64_t rank) const;

  // For messages: "a whole number from 1 to 5".
  std::string describe(Interval interval) const;
};

// Limits are often pasted from a statement, in its typography.
std::string in_plain_symbols(std::string_view text);
// An expression, or two with ".." between them.
Range parse_range(std::string_view text, const Names& names);
bool has_two_ends(std::string_view text);
// An expression for how many there are of something.
Expression parse_amount(std::string_view text, const Names& names);

}  // namespace grader::input
