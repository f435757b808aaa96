#pragma once

#include <functional>
#include <map>

#include "grader/statement/formula.h"

namespace grader::infer {

using statement::Formula;

// A value or a length, or an expression that is not taken apart.
struct Atom {
  // The place in the input of the last value that it names.
  int latest = -1;
  // In the description language.
  std::string text;
  enum Kind { kOpaque, kValue, kLength } kind = kOpaque;
  // For an item, the list that it is of.
  std::string list;

  bool operator<(const Atom& other) const {
    return std::tie(latest, text) < std::tie(other.latest, other.text);
  }
  bool operator==(const Atom&) const = default;
};

// A sum of multiples of atoms, and a constant.
struct Linear {
  std::map<Atom, long double> terms;
  long double constant = 0;

  Linear plus(const Linear& other, long double times = 1) const;
  Linear times(long double factor) const { return Linear().plus(*this, factor); }
  // Its least multiple that has only whole coefficients, if a small one has.
  std::optional<Linear> whole() const;
  std::string text() const;
  bool operator==(const Linear&) const = default;
};

// `atom_of` is asked about each part that is no sum or multiple.
std::optional<Linear> linear_of(const Formula& formula,
                                const std::function<std::optional<Atom>(const Formula&)>& atom_of);

// A whole number, as 250 or 2*10^5.
std::string numeral(long double number);

}  // namespace grader::infer
