#pragma once

#include <cstdint>
#include <vector>

#include "grader/serve/companion.h"

namespace grader::cli {

// Waits for the Competitive Companion browser extension to send a problem, or all of a contest's.
// Interactive ones are left out, with a remark.
std::vector<packages::NewProblem> receive_from_companion(uint16_t port);

}  // namespace grader::cli
