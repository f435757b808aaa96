#pragma once

#include <optional>
#include <vector>

#include "grader/repair/editable.h"
#include "grader/repair/gap.h"

// Mutation testing: the edits that mend wrong programs also make right ones wrong in likely ways.

namespace grader::repair {

// Counts alone end the search, so that it can be repeated.
struct GapPlan {
  uint64_t seed = 1;
  int jobs = 1;
  uint64_t edits = 0;
  // The new inputs that an edit is tried on, once it has passed the suite's short cases.
  uint64_t cases = 0;
};

struct GapResult {
  // In the order of their lines. One edit stands for all on its line that its input catches.
  std::vector<Gap> gaps;
  // Those that compile, and those of them that fail the suite.
  size_t edits_tried = 0;
  size_t caught = 0;
  size_t new_inputs = 0;
};

// `original` runs the program as it is. Nothing if that program fails a case itself. Throws
// HarnessError and Interrupted.
std::optional<GapResult> search_for_gaps(const Problem& problem, judge::Runner& original,
                                         const Editable& program, const Suite& suite,
                                         const GapPlan& plan);

}  // namespace grader::repair
