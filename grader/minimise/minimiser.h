#pragma once

#include "grader/minimise/target.h"
#include "grader/search/executor.h"

namespace grader::minimise {

enum class Minimality {
  kProven,  // Every input of smaller size was judged and does not fail this way.
  kLocal,   // No simplification helps.
  kBudget,  // Minimising stopped early or was not possible.
};

struct Minimised {
  // The last few improvements, the simplest last.
  std::vector<Case> trail;
  Minimality minimality = Minimality::kBudget;
};

struct MinimiseOptions {
  // Beyond seed inputs, local steps and a short proof: similar or nearby inputs, and a long proof.
  bool thorough = true;
  double time_share = 1;
  // Takes only steps that gain a tenth or more, and stops when they run out. This is for runs that
  // are too slow, or verdicts that are too near a limit, for finer ones.
  bool rough = false;
};

// Looks for the simplest input, by Problem::size, that shows the target as `start` does. Its runs
// only screen, so the caller must confirm the result.
Minimised minimise(search::Executor& executor, const Target& target, Case start,
                   search::Budget& budget, MinimiseOptions options = {});

}  // namespace grader::minimise
