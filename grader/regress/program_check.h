#pragma once

#include "grader/check/check.h"
#include "grader/packages/submissions.h"
#include "grader/regress/results.h"

namespace grader::regress {

// Holds a compiled program to its rules. One that must pass gets the plan's replays, its suite
// and its search. Any other gets the suite, and only until its rules are settled; if the suite
// misses it, the search looks for a case that would catch it. Throws HarnessError and Interrupted.
RegressCheck check_program(const check::Subject& subject, const packages::KnownSubmission& known,
                           const check::CheckPlan& plan);

// The same for a library's test, which must pass. If it `passed_before`, the plan has no suite.
RegressCheck check_library_test(const check::Subject& subject, const check::CheckPlan& plan,
                                bool passed_before);

}  // namespace grader::regress
