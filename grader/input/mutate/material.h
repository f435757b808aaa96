#pragma once

#include "grader/base/random.h"
#include "grader/input/domain.h"
#include "grader/problem/tracer.h"

namespace grader::input {

// What edits draw on, in the units of the values that they change. Any of it may be empty.
struct Material {
  // Values from anywhere in the input.
  std::vector<int64_t> neighbours;
  // What the programs seem to care about.
  std::vector<int64_t> hinted;
  std::vector<std::pair<int64_t, int64_t>> comparisons;
  // Another part of this input or of another one, or a hinted word.
  std::vector<int64_t> donor;
};

// A few of the hints, as values of `domain`. Those near `range` are preferred.
Material hinted_material(const Hints& hints, const Domain& domain, Interval range, Random& random);

// Appends as much of `token` as the domain can hold.
void append_cells(const Domain& domain, std::string_view token, std::vector<int64_t>& cells);

// Another value for a count: one nearby, a small one, or one that a program mentions.
int64_t another_count(int64_t now, const Hints& hints, Random& random);

// From 1 to `most`, and most often small.
inline int64_t some_of(int64_t most, Random& random) {
  return random.between(1, random.chance(0.5) ? std::min<int64_t>(most, 3) : most);
}

}  // namespace grader::input
