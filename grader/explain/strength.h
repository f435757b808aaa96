#pragma once

#include <string>
#include <vector>

#include "grader/problem/problem.h"

namespace grader::explain {

struct MistakeCoverage {
  std::string id;
  // How many cases catch the mistake, in whichever of its modelled forms is hardest to catch.
  int cases = 0;
};

// One entry for each known mistake that has a model; none if it has no catalogue.
std::vector<MistakeCoverage> suite_strength(const Problem& problem, const std::vector<Case>& suite);

}  // namespace grader::explain
