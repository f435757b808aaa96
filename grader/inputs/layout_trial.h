#pragma once

#include "grader/infer/infer.h"
#include "grader/inputs/second_look.h"

namespace grader::inputs {

// The place of the hypothesis whose layout the reference reads best; the earlier unless a later is
// clearly better. It is tried on inputs whose counts differ, so that no number can pass for a
// length that it only happens to equal in the samples.
size_t best_read(const std::vector<infer::Hypothesis>& hypotheses, const SecondLook& second_look);

}  // namespace grader::inputs
