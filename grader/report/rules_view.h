#pragma once

#include <vector>

#include "grader/check/findings.h"

// What is said of the rules that a search's inputs keep, where those were inferred.
namespace grader::report {

// The statement and the user say it all.
bool is_stated(const InputRules& rules);

// A line for each source, the surest first, and one for each sentence that was not understood.
std::vector<Phrase> rule_lines(const InputRules& rules);
// The same for a report, with how to correct them. Empty if there are none.
std::vector<Phrase> rule_lines(const check::Findings& findings);

// Whether the statement or the user gave any of them.
bool has_stated_rules(const check::Findings& findings);

}  // namespace grader::report
