#pragma once

#include <string>
#include <vector>

#include "grader/base/phrase.h"
#include "grader/program/language.h"

namespace grader::program {

// The flags that make GCC or Clang warn of likely bugs.
const Words& warning_flags();

// A note for each kind of likely bug that the compiler's messages place in `file`, with the lines.
// Warnings about style are left out.
std::vector<Note> warning_notes(std::string_view messages, const std::string& file);

// Whether the messages of GCC, Clang or javac place an error in one of the files.
bool has_error_in(std::string_view messages, const Words& files);

}  // namespace grader::program
