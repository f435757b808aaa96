#pragma once

#include <optional>

#include "grader/explain/evidence.h"

namespace grader::explain {

// Says so if the input is a count and that many independent tests, each of which the program
// passes when it is given alone.
std::optional<Note> leftover_state(search::Executor& executor, const CauseEvidence& evidence);

}  // namespace grader::explain
