#pragma once

#include "grader/repair/editable.h"
#include "grader/repair/plan.h"
#include "grader/repair/prior_runs.h"

namespace grader::repair {

// Undoes those of the edited text's changed lines that the screening cases do not need, as far as a
// few builds can tell.
std::string without_needless_changes(const Editable& program, const std::string& original,
                                     const std::string& edited, const ScreeningSet& cases, int jobs,
                                     const search::Budget& budget);

}  // namespace grader::repair
