#pragma once

#include <set>

#include "grader/input/description.h"

namespace grader::inputs {

struct NamedCount {
  // A length that no count announces is named as in "|S|".
  std::string name;
  int64_t value = 0;
};

// The single values that bear on how long an input is.
std::set<std::string> count_names(const input::Description& description);

// Those of one input, and its other lengths, in order. Of one that is repeated, the largest. Throws
// UsageError unless the description allows the input.
std::vector<NamedCount> counts_in(const input::Description& description, const std::string& input);

}  // namespace grader::inputs
