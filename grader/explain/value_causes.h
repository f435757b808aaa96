#pragma once

#include <optional>

#include "grader/explain/evidence.h"

namespace grader::explain {

inline constexpr const char* kOverflowCause = "overflow-32";

// What the printed values alone show: letter case, too few decimals, a missing remainder or a
// 32-bit overflow. The checker must accept the output once the values with that fault are mended.
std::optional<Note> value_cause(const CauseEvidence& evidence);

}  // namespace grader::explain
