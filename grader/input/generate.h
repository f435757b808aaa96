#pragma once

#include <optional>
#include <string>

#include "grader/input/description.h"
#include "grader/input/draw.h"

namespace grader {

// No generated input has more values than this.
inline constexpr int64_t kMostGeneratedValues = 2'000'000;

struct Recipe {
  // Each count is at most this far above its least.
  int64_t size = 0;
  // With a pattern, every count is as large as `size` allows and every part follows the pattern.
  std::optional<Pattern> pattern;
};

// A valid input that the arguments alone fix. The size gives way if the description needs it to.
// Throws a UsageError with the description's line if no input seems to satisfy it.
std::string generate_input(const Description& description, Recipe recipe, uint64_t seed);

}  // namespace grader
