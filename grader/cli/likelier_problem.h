#pragma once

#include <string>
#include <vector>

#include "grader/cli/workspace.h"

namespace grader::cli {

// The built-in problems, other than the subject's, whose samples its program all passes. They read
// the same input, so a program that was judged as the wrong one fails for no fault of its own.
std::vector<std::string> likelier_problems(const Workspace& workspace,
                                           const check::Subject& subject);

}  // namespace grader::cli
