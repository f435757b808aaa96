#pragma once

#include <optional>

#include "grader/search/run_log.h"

namespace grader::explain {

// Says so if the program printed nothing, or the same thing, on all the cases that count.
std::optional<Note> plain_cause(const Problem& problem, const search::RunLog& log);

}  // namespace grader::explain
