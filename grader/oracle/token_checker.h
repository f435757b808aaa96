#pragma once

#include <string_view>

#include "grader/packages/comparison.h"
#include "grader/problem/problem.h"

namespace grader::oracle {

// Every word counts here. See wording/ for what a lenient comparison sets aside.
Ruling compare_tokens(const packages::TokenRules& rules, std::string_view answer,
                      std::string_view output, std::string_view input = {});

}  // namespace grader::oracle
