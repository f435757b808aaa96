#pragma once

#include <optional>

#include "grader/source/edits/code.h"

namespace grader::source::editing {

// The value of an expression made of numbers alone, such as `10**9 + 7`, if it is finite.
std::optional<double> constant_value(const Code& code, const Expression& e);

}  // namespace grader::source::editing
