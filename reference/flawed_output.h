#pragma once

#include "reference/flaws.h"

namespace grader::marble {

// See MistakeCatalogue::imitate.
std::string flawed_output(const Flaws& flaws, const Board& board);

// See MistakeCatalogue::predicts.
bool could_print(const Flaws& flaws, const Board& board, std::string_view output);

}  // namespace grader::marble
