#pragma once

#include "grader/packages/problem_spec.h"

namespace grader::packages {

// Reads `groups` of a folder's problem.yaml, after its cases. The cases in a folder of tests/ that
// it names move to a group of that name.
void read_group_weights(const Yaml& groups, ProblemSpec& spec);

}  // namespace grader::packages
