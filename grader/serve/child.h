#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "grader/base/descriptor.h"
#include "grader/base/files.h"

// The processes that a server starts.
namespace grader::serve {

// In a job's process, this variable names the job's folder.
inline constexpr const char* kJobVariable = "GRADER_SERVE_JOB";

struct JobProcess {
  pid_t pid = 0;
  // Its stdout. It ends once the process and its sandboxes have.
  Descriptor output;
};

// Runs this process's own command again, so that the job has the same options. It keeps to `cores`,
// unless that is empty, and gets SIGTERM if this process dies. The caller waits for it.
JobProcess start_job(const fs::path& folder, const std::vector<int>& cores);

// With $BROWSER, or else the desktop's opener. Returns whether there is one.
bool open_in_browser(const std::string& link);

}  // namespace grader::serve
