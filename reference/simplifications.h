#pragma once

#include "grader/problem/simplifier.h"
#include "reference/board.h"

namespace grader::marble {

// Simpler means less area, because a learner traces the board by hand; then fewer tilts to trace
// (to the win or, with none, to the last new position); then fewer inner walls.
Size board_size(const Board& board);

// Crops, deletes lines, advances the board by a tilt, flips walls and moves pieces.
class BoardSimplifier : public Simplifier {
 public:
  std::unique_ptr<Reduction> reduce(const std::string& input) const override;
};

}  // namespace grader::marble
