#pragma once

#include <memory>

#include "grader/problem/problem.h"
#include "reference/enumeration.h"
#include "reference/solver.h"

namespace grader::marble {

// Takes turns between four kinds of board: every board in order of area, the library's, mutations
// towards behaviour that has been tried least, and plain random ones. The arguments must outlive
// it.
std::unique_ptr<CaseSource> guided_search(const Variant& variant, const BoardEnumerator& enumerator,
                                          const std::vector<Board>& library, uint64_t seed);

}  // namespace grader::marble
