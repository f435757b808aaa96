#pragma once

#include "grader/base/random.h"
#include "grader/input/record_passes.h"

namespace grader::input {

inline bool is_repeat(const Field& field) { return !field.block.empty() && !field.has_edges(); }

// After an edit, fills up the parts that have become too short, and repairs the record. It may
// still be invalid. Throws DeadEnd, as when it would have over kMostGeneratedValues values.
void refit(const Description& description, Record& record, const Cut& cut, Random& random);

}  // namespace grader::input
