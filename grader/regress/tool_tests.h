#pragma once

#include <string>
#include <vector>

#include "grader/packages/problem_spec.h"

namespace grader::regress {

// A sentence for each of the problem's ToolTests that its validators or its checker get wrong.
// Throws HarnessError if one of those gives no verdict.
std::vector<std::string> failed_tool_tests(packages::ProblemSpec spec,
                                           const program::Toolchain& toolchain);

}  // namespace grader::regress
