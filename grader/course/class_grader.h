#pragma once

#include <functional>
#include <vector>

#include "grader/course/problem_grader.h"

namespace grader::course {

// A program is one student's work on one problem.
struct ClassProgress {
  size_t programs = 0;
  size_t done = 0;
  size_t ran = 0;  // Of those done, the ones for which cached results were not enough.
};

struct ClassRun {
  const std::vector<HandIn>& hand_ins;  // The whole class, in order.
  const std::vector<ProblemGrader>& graders;
  const FileKinds& kinds;
  // Whether the student at this position is ours to grade.
  std::function<bool(size_t)> selects;
  int jobs = 1;
  // Called at the start and after each program, from any thread but never overlapping.
  std::function<void(const ClassProgress&)> on_progress;
  uint64_t number = 0;  // As in HandIn::seen.
  // What HandIn::old_result refers to.
  const ClassResults* old_results = nullptr;
};

// Fills in the problems, the students and the fingerprints of those. Each program has one thread
// and meets its cases in order, so that nothing depends on `jobs`.
ClassResults grade_class(const ClassRun& run);

}  // namespace grader::course
