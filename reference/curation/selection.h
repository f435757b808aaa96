#pragma once

#include <vector>

#include "grader/base/random.h"
#include "reference/solver.h"

namespace grader::marble {

struct Selection {
  // The most telling first.
  std::vector<Board> suite;
  // The smallest board found that catches each wrong program.
  std::vector<Board> smallest;
  size_t programs = 0;
  size_t programs_caught = 0;
};

// Chooses a problem's suite from the candidates, and from variations of them, so that it catches
// each modelled wrong program several times over. Throws HarnessError if it misses a catalogued
// one.
Selection select_boards(const Variant& variant, const std::vector<Board>& candidates,
                        Random& random, double effort);

}  // namespace grader::marble
