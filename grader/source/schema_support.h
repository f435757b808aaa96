#pragma once

#include <string>

#include "grader/source/tokens.h"

namespace grader::source {

// What code in a C, C++ or Java schema can call on.
struct SupportNames {
  // The chosen edit's place plus one, or 0.
  std::string chosen;
  // Takes a number, writes kProbeMark and the number to standard error once, and gives false.
  std::string probe;
};

inline constexpr std::string_view kProbeMark = "\036ran ";

// Puts code into a C or C++ source after its opening headers, since only those can be precompiled.
std::string after_headers(const std::string& text, Dialect dialect, std::string_view code);

SupportNames support_names(Dialect dialect);

// Adds the code behind those names. In Java it also bounds loops and recursion, and keeps one
// edit's lost `return` or assignment from being an error in the code that all edits share.
std::string with_support(const std::string& text, Dialect dialect);

}  // namespace grader::source
