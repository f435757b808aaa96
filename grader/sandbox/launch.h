#pragma once

#include <sys/types.h>

namespace grader::sandbox {

// Starts a supervisor with `socket` as its standard input. The caller must reap it.
pid_t launch_supervisor(int socket);

}  // namespace grader::sandbox
