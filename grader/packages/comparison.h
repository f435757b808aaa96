#pragma once

#include <string>
#include <string_view>

namespace grader::packages {

// What counts when an output is compared with the answer, on a problem with no checker.
struct Comparison {
  enum class Mode { kTokens, kLines, kExact, kNumbers };

  Mode mode = Mode::kTokens;
  bool ignores_case = false;
  bool ignores_prompts = false;

  // From words such as "lines, ignore-case". Throws a UsageError that gives the cause but not the
  // place.
  static Comparison parse(std::string_view words);
  // The same for equal comparisons.
  std::string text() const;

  bool operator==(const Comparison&) const = default;
};

}  // namespace grader::packages
