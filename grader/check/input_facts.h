#pragma once

#include "grader/check/findings.h"
#include "grader/search/run_log.h"

// What findings say of the inputs, besides the failures on them.
namespace grader::check {

// The rules that the inputs kept, and the sizes of the longest of `passes`. It may run the
// reference.
void add_input_rules(const Problem& problem, const std::vector<Case>& passes, Findings& findings);

// With no failure, an output that may be another right answer makes the verdict kUnchecked, and the
// shortest such case is kept. It runs nothing, so it works after an interrupt.
void add_difference(const search::RunLog& log, Findings& findings);

}  // namespace grader::check
