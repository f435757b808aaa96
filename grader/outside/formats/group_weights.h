#pragma once

#include "grader/outside/problem_spec.h"

namespace grader::outside {

// Reads `groups` of a folder's problem.yaml, after its cases. The cases in a folder of tests/ that
// it names move to a group of that name.
void read_group_weights(const Yaml& groups, ProblemSpec& spec);

}  // namespace grader::outside
