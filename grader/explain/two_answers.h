#pragma once

#include <optional>

#include "grader/explain/evidence.h"

namespace grader::explain {

// The output is the right answer and a worded answer to some other input, as after a missing else.
std::optional<Note> two_answers(const CauseEvidence& evidence);

}  // namespace grader::explain
