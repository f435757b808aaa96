#pragma once

#include <string_view>

#include "grader/problem/mistakes.h"

namespace grader::marble {

// The explanation and hint for a mistake's id. Throws HarnessError for an unknown id.
const Mistake& mistake_named(std::string_view id);

}  // namespace grader::marble
