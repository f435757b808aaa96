#pragma once

#include "grader/search/executor.h"

namespace grader::search {

inline constexpr const char* kSlowBeyondLimits = "slow-beyond-limits";

// Runs a program that has passed on the problem's probes, for about two seconds and one time limit.
// They may be invalid, so trouble there is only a note, which says where it starts. Nothing is
// logged.
std::vector<Note> probe_beyond_limits(Executor& executor);

}  // namespace grader::search
