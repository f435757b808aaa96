#pragma once

#include "grader/repair/editable.h"
#include "grader/repair/fix.h"
#include "grader/repair/plan.h"
#include "grader/repair/prior_runs.h"

namespace grader::repair {

// Tries small edits of the program that `executor` ran, and chains those that help. It fills in
// `result` as it goes, so that an interrupt loses nothing. The user's file is only read.
void search_for_fix(
    search::Executor& executor, const Editable& program, const PriorRuns& prior,
    const RepairPlan& plan, RepairResult& result,
    const std::function<void()>& on_first_fix = [] {});

}  // namespace grader::repair
