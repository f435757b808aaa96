#pragma once

#include "grader/input/mutate/material.h"

namespace grader::input {

// Values that belong together: an array, a string, a grid, or one value of every repetition.
struct Sequence {
  std::vector<int64_t> values;
  // New values are brought within this.
  Interval range;
  // The length of a row, if the values make a table.
  int64_t width = 0;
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

}  // namespace grader::input
