#pragma once

#include <vector>

#include "grader/jobs/events.h"
#include "grader/jobs/request.h"

namespace grader::jobs {

// For running strangers' programs: unless --no-sandbox is given, throws HarnessError if they cannot
// be isolated. As root without Landlock it calls use_separate_user(), and verifies that the user
// cannot reach `secrets`, --out or --case-dir. Call it before a Workspace is made of `choices`.
void require_isolation(Choices& choices, std::vector<fs::path> secrets, const Events& events);

// If that is how this machine can guard files, has programs run as a separate user. The files that
// this process makes are then private, and its PATH loses the folders that are closed to that user.
// Call it before any thread starts.
void use_separate_user(program::ToolchainOptions& options);

}  // namespace grader::jobs
