#pragma once

#include "grader/infer/column.h"
#include "grader/statement/specification.h"

namespace grader::infer {

// The parts of a statement's template. Their kinds and extents are guessed from what the samples
// have in each place, if anything. Nothing if a sample does not fit the template.
std::optional<std::vector<Part>> sketch_of(const std::vector<statement::Row>& layout,
                                           const std::vector<Sample>& samples, Context context);

}  // namespace grader::infer
