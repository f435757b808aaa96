#pragma once

#include <optional>

#include "grader/base/random.h"
#include "reference/board.h"

// Ways to make a valid board, from nothing or from another.
namespace grader::marble {

// The board must have room for three pieces: `rows` + `columns` is at least 8.
Board random_board(Random& random, int rows, int columns, double wall_share);

// Any size, with 0 to 40% of walls.
Board random_board(Random& random);

// A row or a column inside the border.
struct Line {
  bool is_row = true;
  int index = 1;
};

// Pieces on the line move to the nearest free cell, clearing a wall if they must. Nothing if the
// board would be too small.
std::optional<Board> without_line(const Board& board, Line line);

// Walls up the floor that no marble can reach, then cuts away the outer lines of solid wall.
Board cropped(const Board& board);

// A few random changes that keep the area: walls flipped or moved, pieces moved, the board turned.
Board varied(const Board& board, Random& random);

// Without a random line, or the board itself if none can go.
Board squeezed(const Board& board, Random& random);

// With a random line added, or the board itself if it is the largest.
Board stretched(const Board& board, Random& random);

// Mostly varied, and otherwise squeezed or stretched.
Board mutated(const Board& board, Random& random);

}  // namespace grader::marble
