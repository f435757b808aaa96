#pragma once

#include "grader/input/mutate/outline.h"

namespace grader::input {

// Both take a positive length, and leave the outline out of date.

// Sets a count, and lengthens or shortens all that it announces.
void resize_count(TokenLines& lines, const Outline& outline, int count, size_t wanted,
                  Random& random);

// For the tokens from `first` on, or for the characters of a line's only word.
void resize_line(std::vector<std::string>& line, size_t first, bool in_characters, size_t wanted,
                 Random& random);

}  // namespace grader::input
