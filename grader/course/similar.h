#pragma once

#include "grader/course/scoring/class_results.h"

namespace grader::course {

// The largest group first. It leaves out programs where sameness means nothing: those that pass no
// case, have little beyond the starter code, are those of much of the class, or are one team's.
std::vector<SimilarGroup> similar_programs(const ClassResults& results);

}  // namespace grader::course
