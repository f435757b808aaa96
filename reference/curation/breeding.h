#pragma once

#include <functional>
#include <vector>

#include "grader/base/random.h"
#include "reference/board.h"

namespace grader::marble {

struct Brood {
  // The smallest board found for each value of each trait.
  std::vector<Board> smallest;
  // Boards of every size and depth that spread over the traits and reach their extremes.
  std::vector<Board> varied;
};

// `effort` scales the number of boards looked at; 1 takes about two minutes.
Brood breed_boards(Random& random, double effort);

// The smallest board found by wandering from `board` among boards that have the property.
Board smallest_with(const std::function<bool(const Board&)>& property, Board board, Random& random,
                    int steps);

}  // namespace grader::marble
