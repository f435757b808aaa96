#pragma once

#include <optional>
#include <vector>

#include "grader/course/placing/candidates.h"

namespace grader::course {

// What counts as one student's answer to one problem.
struct Placed {
  Status status = Status::kNoCode;
  const HandIn* hand_in = nullptr;  // Null if there is none.
  // Absent unless the status is kGraded, and then only for a result that is carried over.
  std::optional<OwnProgram> program;
  std::vector<Note> remarks;
  std::vector<Doubt> doubts;
};

struct PlacingRules {
  Bench bench;
  std::optional<LateRule> late_rule;
  uint64_t run = 0;  // As in HandIn::seen.
};

// For each problem, the latest program that the student has for it. Each of the work's other
// readings is tried too, and becomes a doubt only where it gives another mark. The result points
// into `work`. Throws if a program cannot be tried.
std::vector<Placed> place_work(const StudentWork& work, const PlacingRules& rules);

}  // namespace grader::course
