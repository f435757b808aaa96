#pragma once

#include <memory>

#include "grader/problem/mistakes.h"
#include "reference/solver.h"

namespace grader::marble {

// The known mistakes that apply to one of the problems, alone and in pairs.
std::unique_ptr<MistakeCatalogue> make_catalogue(const Variant& variant);

}  // namespace grader::marble
