#pragma once

#include <limits>
#include <vector>

#include "grader/source/edits/words.h"

namespace grader::source::editing {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

// For each token, what an edit costs extra there: kNever in code that nothing refers to, and a
// little in code that is seldom at fault, such as that which reads the input.
std::vector<double> surcharges(const Words& words, bool called_from_outside);

}  // namespace grader::source::editing
