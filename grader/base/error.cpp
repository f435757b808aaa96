#include "grader/base/error.h"

#include <cerrno>
#include <system_error>

namespace grader::inline base {

void throw_system_error(const std::string& action) {
  const int cause = errno;
  throw HarnessError("cannot " + action + ": " + std::generic_category().message(cause));
}

}  // namespace grader::inline base
