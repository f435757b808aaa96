#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/course/intake/roster.h"
#include "grader/course/scoring/class_results.h"

// Results that were stored without the students' files, and so can only be carried over.
namespace grader::course {

// One student's.
struct OldResult {
  std::map<std::string, ProblemResult> results;  // By the problem's id.
  std::map<std::string, double> max_scores;

  bool was_graded(const std::string& problem) const;
  // On the problem's present scale, with a remark. It is in doubt if there was none.
  ProblemResult carried_over(const GradedProblem& problem) const;
};

// A stand-in for each student's work, older than any real hand-in. A roster lists its absent
// students itself, so with one they are left out.
std::vector<HandIn> old_hand_ins(const ClassResults& old, const Roster& roster);

}  // namespace grader::course
