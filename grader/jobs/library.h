#pragma once

#include "grader/jobs/workspace.h"
#include "grader/regress/library/library_run.h"

namespace grader::jobs {

// The library in `root`, whose problems the workspace opens. That must outlive it.
regress::Library library_at(const fs::path& root, const fs::path& problems,
                            const Workspace& workspace);

// Its tests, as the programs of their problems.
std::vector<regress::RegressProblem> problems_of(const regress::Library& library);

}  // namespace grader::jobs
