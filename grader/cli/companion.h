#pragma once

#include <cstdint>
#include <vector>

#include "grader/cli/new_problem.h"

namespace grader::cli {

// One of the ports that the extension posts to with no set-up.
inline constexpr uint16_t kCompanionPort = 10043;

// Waits for the Competitive Companion browser extension to send a problem, or all of a contest's.
// Interactive ones are left out, with a remark.
std::vector<NewProblem> receive_from_companion(uint16_t port);

}  // namespace grader::cli
