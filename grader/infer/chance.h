#pragma once

#include "grader/infer/rule.h"

namespace grader::infer {

// Whether the samples likelier obey the rule by chance than because they must. Never so for an
// extent, which is widened and not dropped, or for a rule from another source.
bool is_coincidence(const Rule& rule);

}  // namespace grader::infer
