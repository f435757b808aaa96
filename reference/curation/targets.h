#pragma once

#include <functional>
#include <vector>

#include "reference/solver.h"

namespace grader::marble {

// Something that the suite should catch or cover. `weight` says how much it matters.
struct Target {
  // The number of tilts that a wrong program finds on a board, or 0.
  std::function<int(const Board&)> program;
  double weight = 1;
  bool must_catch = false;
};

// The catalogue's forms and most frequent pairs, and the synthetic slips.
std::vector<Target> wrong_programs(const Variant& variant);

// Whether finding `found` tilts where `fewest` are needed changes this problem's answer.
// `found` is already subject to the program's own limit.
bool changes_answer(const Variant& variant, int fewest, int found);

}  // namespace grader::marble
