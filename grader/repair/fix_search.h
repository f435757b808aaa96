#pragma once

#include "grader/repair/builder.h"
#include "grader/repair/evidence.h"
#include "grader/repair/fix.h"
#include "grader/search/executor.h"

namespace grader::repair {

// Tries small edits of the program that `executor` ran, and chains those that help. It fills in
// `result` as it goes, so that an interrupt loses nothing. The user's file is only read.
void search_for_fix(search::Executor& executor, const Builder& builder, const Evidence& evidence,
                    const RepairPlan& plan, RepairResult& result);

}  // namespace grader::repair
