#pragma once

#include "grader/regress/library/bundle.h"
#include "grader/regress/results.h"

namespace grader::regress {

// Rewrites a check of the bundle so that its lines are those of the library's own files, and points
// the check at the likeliest. What spans several files is left out.
void relocate(const Bundle& bundle, RegressCheck& check);

}  // namespace grader::regress
