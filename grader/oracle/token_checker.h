#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/packages/comparison.h"
#include "grader/problem/problem.h"

namespace grader::oracle {

// Compares an output with the answer. By default it does so as the Kattis default validator does.
struct TokenChecker {
  bool case_sensitive = false;
  bool space_sensitive = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  // Its mode and its prompts apply on top of the above.
  Comparison comparison;

  // Takes that validator's flags. Throws a UsageError that gives the cause but not the place.
  static TokenChecker from_flags(const std::vector<std::string>& flags);

  Ruling check(std::string_view answer, std::string_view output) const;
};

}  // namespace grader::oracle
