#pragma once

#include <optional>
#include <string_view>

#include "grader/problem/problem.h"
#include "reference/board.h"
#include "reference/solver.h"

namespace grader::marble {

// Compares tokens with the board's own solution, and accepts any shortest sequence of tilts.
Ruling check_output(const Variant& variant, const Board& board, std::string_view output);

// Where a sequence of tilts stops being a win in exactly that many.
struct WrongTurn {
  int tilt = 0;  // From 1.
  Phrase reason;
};

// `letters` must all be tilts. Nothing if they win with the last one.
std::optional<WrongTurn> find_wrong_turn(const Board& board, std::string_view letters);

bool are_tilts(std::string_view letters);

}  // namespace grader::marble
