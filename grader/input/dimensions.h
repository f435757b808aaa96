#pragma once

#include "grader/input/description.h"
#include "grader/problem/scaler.h"

namespace grader::input {

// Its counts, the lengths that no count announces (named as in "|S|") and its other numbers, in
// order. Of one that is repeated, the largest. The description must outlive the result. Throws
// UsageError unless it allows the input.
ScalableInput scalable_input(const Description& description, const std::string& input);

}  // namespace grader::input
