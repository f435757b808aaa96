#pragma once

#include "grader/base/random.h"
#include "grader/input/domain.h"

namespace grader::input {

// Values that belong together: an array, a string, a grid, or one value of every repetition.
struct Sequence {
  std::vector<int64_t> values;
  // New values are brought within this.
  Interval range;
  // The length of a row, if the values make a table.
  int64_t width = 0;
};

// What edits draw on, in the units of the sequence. Any of it may be empty.
struct Material {
  // Values from anywhere in the input.
  std::vector<int64_t> neighbours;
  // What the programs seem to care about.
  std::vector<int64_t> hinted;
  std::vector<std::pair<int64_t, int64_t>> comparisons;
  // Another part of this input or of another one, or a hinted word.
  std::vector<int64_t> donor;
};

// These three leave the length alone, and take a sequence that is not empty.
void edit_sequence(Sequence& sequence, const Material& material, Random& random);
// Takes the values towards an end of their range.
void raise_sequence(Sequence& sequence, Random& random);
// Moves values about and changes none.
void reorder_sequence(Sequence& sequence, Random& random);

// The values with a run deleted or doubled, or mirrored, or with copies of the donor.
std::vector<int64_t> respliced(std::vector<int64_t> values, const std::vector<int64_t>& donor,
                               Random& random);

// From 1 to `most`, and most often small.
inline int64_t some_of(int64_t most, Random& random) {
  return random.between(1, random.chance(0.5) ? std::min<int64_t>(most, 3) : most);
}

}  // namespace grader::input
