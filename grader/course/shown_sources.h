#pragma once

#include <vector>

#include "grader/course/scoring/class_results.h"
#include "grader/program/toolchain.h"

namespace grader::course {

// The program's own file, then those that it uses. Very long text is cut, and ends in "…".
std::vector<ShownSource> shown_sources(const program::Source& source);

}  // namespace grader::course
