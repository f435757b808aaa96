#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace grader::marble {

inline constexpr int kShortestSide = 3;
inline constexpr int kLongestSide = 10;
inline constexpr int kCellCount = kLongestSide * kLongestSide;

// A place on the largest board, row by row. Smaller boards use its top left part.
using CellId = uint8_t;

constexpr CellId cell_at(int row, int column) { return row * kLongestSide + column; }
constexpr int row_of(CellId cell) { return cell / kLongestSide; }
constexpr int column_of(CellId cell) { return cell % kLongestSide; }

struct Marbles {
  CellId red = 0;
  CellId blue = 0;

  bool touch() const { return std::abs(red - blue) == 1 || std::abs(red - blue) == kLongestSide; }
  bool operator==(const Marbles&) const = default;
};

// The border is wall, and the marbles and the hole are on three different floor cells.
struct Board {
  int rows = 0;
  int columns = 0;
  std::array<bool, kCellCount> floor{};
  Marbles start;
  CellId hole = 0;

  int area() const { return rows * columns; }
  bool has_piece(CellId cell) const {
    return cell == start.red || cell == start.blue || cell == hole;
  }
  std::array<CellId*, 3> pieces() { return {&start.red, &start.blue, &hole}; }
  // The cells inside the border, row by row.
  std::vector<CellId> inner_cells() const;
  int inner_walls() const;

  bool operator==(const Board&) const = default;
};

// The board's rows of symbols.
std::vector<std::string> draw(const Board& board);

// The clean form, which programs are fed.
std::string to_input(const Board& board);
// The inverse, for text that is known to be clean. See parse_board for any other.
Board from_input(std::string_view input);

// The rows on one line, between slashes.
std::string to_line(const Board& board);

inline constexpr int kOrientations = 8;

// The board turned or mirrored. Orientation 0 is the board itself.
Board oriented(const Board& board, int orientation);

}  // namespace grader::marble
