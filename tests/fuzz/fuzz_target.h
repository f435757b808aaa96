#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "grader/base/error.h"

namespace grader {

// Each fuzz program defines this. It may refuse its input with a UsageError; anything else that
// it throws, and any failed `require`, is a finding.
void fuzz(std::string_view bytes);

inline void require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace grader
