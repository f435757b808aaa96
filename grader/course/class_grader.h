#pragma once

#include <functional>
#include <vector>

#include "grader/course/placing/placement.h"

namespace grader::course {

// A program is one student's work on one problem.
struct ClassProgress {
  size_t programs = 0;
  size_t done = 0;
  size_t ran = 0;  // Of those done, the ones for which cached results were not enough.
};

struct ClassRun {
  const std::vector<StudentWork>& students;  // The whole class, in order.
  PlacingRules rules;
  // Whether the student at this position is ours to grade.
  std::function<bool(size_t)> selects = [](size_t) { return true; };
  int jobs = 1;
  // Called at the start and after each program, from any thread but never overlapping.
  std::function<void(const ClassProgress&)> on_progress = [](const ClassProgress&) {};
};

// Fills in the students of results that have their problems, with what their programs earn and what
// is in doubt. No mark is final before adjust_scores. Each program has one thread and meets its
// cases in order, so that nothing depends on `jobs`. A failure of ours gives Status::kJudgeError.
void grade_class(const ClassRun& run, ClassResults& results);

// A remark of a result, less the cause of a failure of ours, which may quote a checker or an
// answer.
Phrase words_for_student(const Note& remark);

}  // namespace grader::course
