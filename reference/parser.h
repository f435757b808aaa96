#pragma once

#include <string>
#include <string_view>

#include "reference/board.h"

namespace grader::marble {

// Reads a board as people paste it: any common encoding or line end, blank lines, any spacing,
// lower-case letters. Throws a UsageError "origin:line:column: cause" if it is not a valid board.
Board parse_board(std::string_view text, const std::string& origin);

}  // namespace grader::marble
