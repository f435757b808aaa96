#pragma once

#include "grader/base/yaml.h"
#include "grader/jobs/request.h"

namespace grader::jobs {

inline constexpr const char* kConfigName = "config.yaml";

// The built-in defaults, overridden by `file` or, if that is empty, by ./config.yaml if it exists.
// Throws UsageError for a key that the defaults lack; each module checks its own values.
// Only a file that is named and `trusted` may change how programs are started.
Yaml load_configuration(const fs::path& file, bool trusted);

// The chosen ones, with the folders that the configuration and the environment add.
program::ToolchainOptions toolchain_options(const Choices& choices, const Yaml& config);

}  // namespace grader::jobs
