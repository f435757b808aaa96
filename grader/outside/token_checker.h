#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/problem/problem.h"

namespace grader::outside {

// Compares an output with the answer token by token, as the Kattis default validator does.
struct TokenChecker {
  bool case_sensitive = false;
  bool space_sensitive = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;

  // Takes that validator's flags. Throws a UsageError that gives the cause but not the place.
  static TokenChecker from_flags(const std::vector<std::string>& flags);

  Ruling check(std::string_view answer, std::string_view output) const;
};

}  // namespace grader::outside
