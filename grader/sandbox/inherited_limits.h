#pragma once

#include <sys/resource.h>

#include <string>
#include <vector>

#include "grader/sandbox/sandbox.h"

// The resource limits (ulimit) that this process got from whatever started it, and passes on.

namespace grader::sandbox {

// Raises them as far as the system allows. Only the first call acts. Returns the limits on memory,
// time and file size that it removed, each in the form "ulimit -v 4000000 (address space)".
const std::vector<std::string>& raise_inherited_limits();

// How much of an RLIMIT_ resource a run must be able to get.
rlim_t needed_limit(int resource, const Limits& limits, const Confinement& confinement);

struct LowLimit {
  int resource = 0;
  std::string text;  // In the form above.
};

// The hard limits that are below what such a run may need.
std::vector<LowLimit> low_limits(const Limits& limits, const Confinement& confinement);

}  // namespace grader::sandbox
