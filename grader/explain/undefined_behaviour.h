#pragma once

#include <optional>

#include "grader/explain/evidence.h"

namespace grader::explain {

struct SanitizerFindings {
  // What they say of the failing input, whether or not it is to blame.
  std::string report;
  std::optional<Note> cause;
};

// Reruns a wrong answer under the sanitizers. That costs a compilation, and a second one if the
// program then behaves differently. What also happens on passing cases is not blamed.
SanitizerFindings undefined_behaviour(search::Executor& executor, const CauseEvidence& evidence);

}  // namespace grader::explain
