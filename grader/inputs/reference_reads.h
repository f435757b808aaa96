#pragma once

#include <vector>

#include "grader/source/syntax/code.h"
#include "grader/statement/formula.h"

namespace grader::inputs {

// One variable that takes a part of the input.
struct ReadVariable {
  // Its place in the source, or kNone if the value is used at once.
  size_t token = source::kNone;
  statement::Formula name;
  // The loops that it is read in, outermost first.
  std::vector<size_t> loops;
  // The token that says how many items it has, if it is read as a whole.
  size_t count = source::kNone;
};

// In the order in which the program reads them, as far as its text shows.
std::vector<ReadVariable> variables_read(const source::Code& code);

}  // namespace grader::inputs
