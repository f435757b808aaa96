#pragma once

#include <memory>

#include "grader/problem/enumerator.h"
#include "grader/problem/problem.h"
#include "reference/solver.h"

namespace grader::marble {

// Takes turns between three kinds of board: every board in order of area, the library's, and plain
// random ones. The enumerator and the library must outlive it.
std::unique_ptr<CaseSource> board_source(const Variant& variant, const Enumerator& enumerator,
                                         std::span<const std::string> library, uint64_t seed);

}  // namespace grader::marble
