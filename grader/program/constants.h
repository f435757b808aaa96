#pragma once

#include <string_view>

#include "grader/problem/tracer.h"

namespace grader::program {

// The integers in a source of any language, with the values of expressions such as 10**9+7, the
// most unusual first; and its short string and character literals, in order.
Hints constants_in(std::string_view source, bool hash_starts_comment);

}  // namespace grader::program
