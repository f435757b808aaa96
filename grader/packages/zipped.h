#pragma once

#include "grader/program/toolchain.h"

namespace grader::packages {

// Whether it is a file with the name of a zipped package.
bool is_zipped(const fs::path& path);

// A folder in the cache with the package's files, under the archive's own name. Any other path is
// given back as it is. Throws UsageError.
fs::path unzipped(const fs::path& path, const program::Toolchain& toolchain);

}  // namespace grader::packages
