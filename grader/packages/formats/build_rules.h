#pragma once

#include "grader/packages/problem_spec.h"

namespace grader::packages {

// Reads a folder's driver.EXT files and the `flags` and `driver_sources` of its problem.yaml into
// the spec, whose reference must have been chosen. Throws UsageError.
void read_build_rules(const fs::path& folder, const Yaml& settings,
                      const program::Toolchain& toolchain, ProblemSpec& spec);

}  // namespace grader::packages
