#pragma once

#include "grader/regress/regress.h"

namespace grader::regress {

// Fails if the suite lets a wrong edit of a right program through. The program is the first
// accepted one that can be edited and passes, or else the reference. Throws Interrupted.
RegressCheck check_gaps(const RegressProblem& listed, const Problem& problem, const Suite& suite,
                        const RegressPlan& plan, const program::Toolchain& toolchain);

}  // namespace grader::regress
