#pragma once

#include "grader/infer/rule.h"

namespace grader::infer {

inline bool within_samples(const Rule& rule) { return rule.source != Source::kReference; }

// Whether the samples likelier obey the rule by chance than because they must. Never so for an
// extent, which is widened and not dropped, or for a rule from another source.
bool is_coincidence(const Rule& rule);
// Whether it is a coincidence, or too nearly one for a fix to rely on it.
bool is_doubtful(const Rule& rule);

}  // namespace grader::infer
