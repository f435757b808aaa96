#pragma once

#include <cmath>
#include <set>

#include "grader/infer/stated/values.h"

namespace grader::infer {

// Turns inequalities into ranges. Each bounds the last value that it names, and the earlier values
// are then made to leave that one room, so that a generator seldom meets a dead end.
class Bounds {
 public:
  // The later ones replace the earlier.
  enum class Weight { kReference, kHint, kStatement, kUser };

  explicit Bounds(const Values& values) : values_(values) {}

  // That `excess` is at most 0, or below it. Says whether a range can hold that.
  bool add(const Linear& excess, bool strict, Weight weight);
  void add_step(const Value& value, int64_t step, int64_t remainder);
  // An upper end of 10^kMostDigits, which is as far as the arithmetic goes, stands for 10^digits.
  static constexpr int kMostDigits = 4000;
  void add_digits(const Value& value, int64_t digits) { digits_[&value] = digits; }
  void add_places(const Value& value, int places) { places_[&value] = places; }

  // Puts the ranges in the parts. An end that nothing bounds keeps its guess.
  void write();
  // After that: whether the statement or the user gives the value an upper end.
  bool has_upper_end(const Value& value) const { return limited_.contains(&value); }

 private:
  struct Bound {
    Linear limit;
    Weight weight;
    bool strict = false;
    // It follows from others, so it replaces nothing.
    bool derived = false;
  };
  struct Ends {
    std::vector<Bound> lower;
    std::vector<Bound> upper;
    long double least = -HUGE_VALL;
    long double most = HUGE_VALL;
  };

  bool add(const Linear& excess, Bound bound);
  void leave_room(const Atom& atom, const Ends& ends);
  long double greatest(const Linear& sum) const;
  void drop_needless(std::vector<Bound>& bounds, int sign) const;
  void drop_guessed_ceilings(Part& number, const Ends& ends) const;
  void write_length(const Value& value, const Ends& ends) const;
  void write_number(const Value& value, const Ends& ends) const;

  const Values& values_;
  std::map<Atom, Ends> ends_;
  std::map<const Value*, std::pair<int64_t, int64_t>> steps_;
  std::map<const Value*, int> places_;
  std::map<const Value*, int64_t> digits_;
  std::set<const Value*> limited_;
};

inline Source source_of(Bounds::Weight weight) {
  return weight == Bounds::Weight::kUser        ? Source::kUser
         : weight == Bounds::Weight::kReference ? Source::kReference
                                                : Source::kStatement;
}

}  // namespace grader::infer
