#include "grader/outside/token_checker.h"

#include <algorithm>
#include <cmath>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::outside {
namespace {

std::optional<double> signed_number(std::string_view token) {
  if (token.starts_with('+') && !token.starts_with("+-")) token.remove_prefix(1);
  return parse_number(token);
}

std::string shown(std::string_view token) { return printable(clip(token, 40)); }

size_t line_of(std::string_view text, std::string_view token) {
  return std::count(text.data(), token.data(), '\n') + 1;
}

bool same_token(const TokenChecker& checker, std::string_view wanted, std::string_view given) {
  if (wanted == given) return true;
  if (checker.absolute_tolerance || checker.relative_tolerance) {
    if (const auto number = signed_number(wanted)) {
      const auto other = signed_number(given);
      if (!other) return false;
      const double error = std::abs(*number - *other);
      return (checker.absolute_tolerance && error <= *checker.absolute_tolerance) ||
             (checker.relative_tolerance &&
              error <= *checker.relative_tolerance * std::abs(*number));
    }
  }
  return !checker.case_sensitive && lower_case(wanted) == lower_case(given);
}

// The text with each token replaced by one mark.
std::string spacing_of(std::string_view text) {
  std::string spacing;
  const char* from = text.data();
  for (const std::string_view token : split_tokens(text)) {
    spacing.append(from, token.data()) += '_';
    from = token.end();
  }
  return spacing.append(from, text.end());
}

}  // namespace

TokenChecker TokenChecker::from_flags(const std::vector<std::string>& flags) {
  static const std::vector<std::string> known = {"case_sensitive", "space_change_sensitive",
                                                 "float_tolerance", "float_absolute_tolerance",
                                                 "float_relative_tolerance"};
  TokenChecker checker;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (!contains(known, flag)) {
      throw UsageError(fmt::format("the default output validator has no flag '{}'{}", shown(flag),
                                   suggestion(flag, known)));
    }
    checker.case_sensitive |= flag == "case_sensitive";
    checker.space_sensitive |= flag == "space_change_sensitive";
    if (!flag.starts_with("float_")) continue;
    const auto tolerance = ++i < flags.size() ? signed_number(flags[i]) : std::nullopt;
    if (!tolerance || *tolerance < 0) throw UsageError(flag + " needs a number after it");
    if (flag != "float_relative_tolerance") checker.absolute_tolerance = tolerance;
    if (flag != "float_absolute_tolerance") checker.relative_tolerance = tolerance;
  }
  return checker;
}

Ruling TokenChecker::check(std::string_view answer, std::string_view output) const {
  const auto wanted = split_tokens(answer);
  const auto given = split_tokens(output);
  for (size_t i = 0; i < std::min(wanted.size(), given.size()); ++i) {
    if (same_token(*this, wanted[i], given[i])) continue;
    return {.kind = "wrong-value",
            .reason = phrase("Line {0} has '{1}' where the answer has '{2}'.",
                             line_of(output, given[i]), shown(given[i]), shown(wanted[i]))};
  }
  if (given.size() < wanted.size()) {
    return {.kind = "too-short",
            .reason = phrase("The output ends where the answer goes on with '{}'.",
                             shown(wanted[given.size()]))};
  }
  if (given.size() > wanted.size()) {
    return {.kind = "too-long",
            .reason = phrase("The output goes on with '{}' after the answer ends.",
                             shown(given[wanted.size()]))};
  }
  if (space_sensitive && spacing_of(answer) != spacing_of(output)) {
    return {.kind = "spacing",
            .reason = phrase("The values are right, but the spaces or line breaks differ.")};
  }
  return {.accepted = true};
}

}  // namespace grader::outside
