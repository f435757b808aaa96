#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "grader/base/phrase.h"
#include "reference/board.h"

namespace grader::marble {

enum Direction : uint8_t { kLeft, kRight, kUp, kDown };

using DirectionOrder = std::array<Direction, 4>;
inline constexpr DirectionOrder kDirections{kLeft, kRight, kUp, kDown};
inline constexpr std::string_view kDirectionLetters = "LRUD";
// What one step adds to a CellId.
inline constexpr std::array<int, 4> kStride{-1, 1, -kLongestSide, kLongestSide};

inline std::optional<Direction> direction_of(char letter) {
  const size_t index = kDirectionLetters.find(letter);
  if (index == std::string_view::npos) return std::nullopt;
  return kDirections[index];
}

inline Phrase direction_name(Direction direction) {
  static const std::array<Phrase, 4> names{
      {phrase("left"), phrase("right"), phrase("up"), phrase("down")}};
  return names[direction];
}

// Where one marble goes if the other is not there.
struct Roll {
  CellId end = 0;
  uint8_t length = 0;
  bool fell = false;
};

inline Roll roll(const Board& board, CellId from, Direction direction) {
  Roll result{.end = from};
  while (!result.fell && board.floor[result.end + kStride[direction]]) {
    result.end += kStride[direction];
    ++result.length;
    result.fell = result.end == board.hole;
  }
  return result;
}

// Both marbles' rolls in one tilt.
struct Tilt {
  Roll red;
  Roll blue;
  // They ran along the same line to the same place. Unless it is the hole, one stopped the other.
  bool met = false;
  bool red_ahead = false;

  Marbles after() const { return {red.end, blue.end}; }
  bool wins() const { return red.fell && !blue.fell; }
  bool loses() const { return blue.fell; }
};

// Every roll on one board, for a search that would otherwise repeat each many times.
class Rolls {
 public:
  explicit Rolls(const Board& board) {
    for (int row = 1; row < board.rows - 1; ++row) {
      for (int column = 1; column < board.columns - 1; ++column) {
        const CellId forwards = cell_at(row, column);
        const CellId backwards = cell_at(board.rows - 1 - row, board.columns - 1 - column);
        extend(board, forwards, kLeft);
        extend(board, forwards, kUp);
        extend(board, backwards, kRight);
        extend(board, backwards, kDown);
      }
    }
  }

  friend Roll roll(const Rolls& rolls, CellId from, Direction direction) {
    return rolls.from_[from][direction];
  }

 private:
  // The roll from the next cell must be known.
  void extend(const Board& board, CellId from, Direction direction) {
    const CellId next = from + kStride[direction];
    Roll rest = next == board.hole ? Roll{.end = next, .fell = true} : from_[next][direction];
    ++rest.length;
    from_[from][direction] = board.floor[next] ? rest : Roll{.end = from};
  }

  std::array<std::array<Roll, 4>, kCellCount> from_;
};

// Each marble's roll as if alone, which can leave both on one cell. `board` is a Board or Rolls.
inline Tilt roll_both(const auto& board, Marbles at, Direction direction) {
  Tilt result{roll(board, at.red, direction), roll(board, at.blue, direction)};
  result.met = result.red.end == result.blue.end;
  result.red_ahead = result.red.length < result.blue.length;
  return result;
}

inline void step_back(Roll& marble, Direction direction) {
  marble.end -= kStride[direction];
  --marble.length;
  marble.fell = false;
}

inline Tilt tilt(const auto& board, Marbles at, Direction direction) {
  Tilt result = roll_both(board, at, direction);
  if (result.met && !result.red.fell)
    step_back(result.red_ahead ? result.blue : result.red, direction);
  return result;
}

}  // namespace grader::marble
