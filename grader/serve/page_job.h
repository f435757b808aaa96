#pragma once

#include "grader/serve/serve.h"

namespace grader::serve {

// Beside the jobs' folders.
inline constexpr const char* kMenuFile = "menu.json";

// In a job's process: does what the submission in the folder asks, and prints its events.
jobs::ExitStatus run_page_job(ServeRequest request, const fs::path& folder, const Console& console);

}  // namespace grader::serve
