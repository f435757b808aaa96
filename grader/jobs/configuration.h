#pragma once

#include "grader/base/yaml.h"

namespace grader::jobs {

inline constexpr const char* kConfigName = "config.yaml";

// The built-in defaults, overridden by `file` or, if that is empty, by ./config.yaml if it exists.
// Throws UsageError for a key that the defaults lack; each module checks its own values.
// Only a file that is named and `trusted` may change how programs are started.
Yaml load_configuration(const fs::path& file, bool trusted);

}  // namespace grader::jobs
