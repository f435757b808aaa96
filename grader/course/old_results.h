#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

// Results that were stored without the students' files, and so can only be carried over.
namespace grader::course {

// A stand-in for each student's work, older than any real hand-in. A roster lists its absent
// students itself, so with one they are left out.
std::vector<HandIn> old_hand_ins(const ClassResults& old, bool has_roster);

// Null if the problem was not among those graded.
const ProblemResult* old_result_of(const ClassResults& old, size_t student,
                                   const std::string& problem);

// That result on the problem's present scale, with a remark. It is in doubt if there was none.
ProblemResult carried_over(const ClassResults& old, size_t student, const GradedProblem& problem);

}  // namespace grader::course
