#pragma once

#include "grader/packages/open.h"

namespace grader::oracle {

// Joins a spec's inputs to its oracle. The toolchain must outlive the problem.
std::unique_ptr<Problem> build_problem(packages::ProblemSpec spec,
                                       const program::Toolchain& toolchain);

}  // namespace grader::oracle
