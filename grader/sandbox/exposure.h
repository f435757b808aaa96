#pragma once

#include "grader/base/files.h"
#include "grader/sandbox/isolation.h"

// What file permissions leave open to a program that runs as a separate user.

namespace grader::sandbox {

// Whether every user may enter the folders that lead to `path`, and `path` itself or run it.
bool open_to_all(const fs::path& path);

// With Isolation::separate_user, has a confined process try to reach `path` and whatever links in
// it lead to, and throws a HarnessError that says what to do if it can.
void require_hidden(const fs::path& path, const Isolation& isolation);

}  // namespace grader::sandbox
