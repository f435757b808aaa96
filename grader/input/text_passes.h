#pragma once

#include <string>
#include <vector>

#include "grader/input/passes.h"

namespace grader::input {

// For inputs with no description. A number counts as one value, and a word as its characters.
Size text_size(const std::string& input);

// Guesses which numbers announce which lines, tokens and columns. A validator must judge every
// candidate.
std::vector<Pass> text_passes(const std::string& input);

}  // namespace grader::input
