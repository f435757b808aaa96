#pragma once

#include <optional>
#include <string>

#include "grader/judge/judgement.h"
#include "grader/sandbox/run.h"

namespace grader {

// The verdict on one run, given the reference's answer if there is one.
Judgement judge_run(const Problem& problem, const Case& test,
                    const std::optional<std::string>& expected, const Limits& limits, Run run);

}  // namespace grader
