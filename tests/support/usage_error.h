#pragma once

#include <string>

#include "grader/base/error.h"

namespace grader {

// The message of the UsageError that the action throws.
template <typename Action>
std::string usage_error_of(Action action) {
  try {
    action();
  } catch (const UsageError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace grader
