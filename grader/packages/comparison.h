#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

  bool frees_wording() const { return mode == Mode::kNumbers || ignores_prompts; }
  bool operator==(const Comparison&) const = default;
};

// How an output is compared with the answer: by default, as the Kattis default validator does it.
struct TokenRules {
  bool case_sensitive = false;
  bool space_sensitive = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  // Its mode and its prompts apply on top of the above.
  Comparison comparison;

  // Takes that validator's flags. Throws a UsageError that gives the cause but not the place.
  static TokenRules from_flags(const std::vector<std::string>& flags);
};

// As parse_number, but it may start with a plus sign.
std::optional<double> signed_number(std::string_view token);

}  // namespace grader::packages
