#pragma once

#include "grader/base/yaml.h"

namespace grader::cli {

// The built-in defaults, overridden by `file` or, if that is empty, by ./config.yaml if it exists.
// Throws UsageError for a key that the defaults lack; each module checks its own values.
Yaml load_configuration(const fs::path& file);

}  // namespace grader::cli
