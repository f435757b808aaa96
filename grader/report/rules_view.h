#pragma once

#include <vector>

#include "grader/problem/problem.h"

// What is said of the rules that a search's inputs keep, where those were inferred.
namespace grader::report {

// The statement and the user say it all.
bool is_stated(const InputRules& rules);

// A line for each source, the surest first, and one for each sentence that was not understood.
std::vector<Phrase> rule_lines(const InputRules& rules);

}  // namespace grader::report
