#pragma once

#include <optional>

#include "grader/regress/results.h"
#include "grader/search/search.h"

namespace grader::regress {

// Says which of the reference's lines and branches the suite never runs, and always passes. Nothing
// if the reference cannot be traced. If `save_into` is not empty, a short search within the plan's
// bounds saves cases there that run them.
std::optional<RegressCheck> check_reach(const Problem& problem, const Suite& suite,
                                        const search::SearchPlan& plan, const fs::path& save_into);

}  // namespace grader::regress
