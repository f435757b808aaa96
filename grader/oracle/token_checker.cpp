#include "grader/oracle/token_checker.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/oracle/numerals.h"
#include "grader/oracle/spacing.h"
#include "grader/problem/layout.h"

namespace grader::oracle {
namespace {

using packages::Comparison;
using packages::TokenRules;

std::string shown(std::string_view token) { return printable(clip(token, 40)); }

bool same_token(const TokenRules& rules, std::string_view wanted, std::string_view given) {
  if (wanted == given) return true;
  if (rules.absolute_tolerance || rules.relative_tolerance) {
    if (const auto number = packages::signed_number(wanted)) {
      const auto other = packages::signed_number(given);
      if (!other) return false;
      const double allowed = std::max(rules.absolute_tolerance.value_or(0),
                                      rules.relative_tolerance.value_or(0) * std::abs(*number));
      // Decimals are rounded as they are read, and an error of exactly the tolerance must pass.
      const double rounding = DBL_EPSILON * (std::abs(*number) + std::abs(*other));
      return std::abs(*number - *other) <= allowed + std::min(rounding, allowed / 1000);
    }
  }
  return !rules.case_sensitive && lower_case(wanted) == lower_case(given);
}

size_t line_at(std::string_view text, size_t offset) {
  return std::ranges::count(text.substr(0, offset), '\n') + 1;
}

// A number is a value of its own, whatever touches it.
std::vector<std::string_view> values_in(std::string_view text) {
  std::vector<std::string_view> values;
  const char* from = text.begin();
  const auto add_words = [&](const char* to) {
    std::ranges::copy(split_tokens({from, to}), std::back_inserter(values));
  };
  for (const std::string_view numeral : numerals_in(text)) {
    add_words(numeral.begin());
    values.push_back(numeral);
    from = numeral.end();
  }
  add_words(text.end());
  return values;
}

bool is_same_number(std::string_view one, std::string_view other) {
  return !numerals_in(one).empty() && !numerals_in(other).empty() && same_value(one, other);
}

bool has_leading_zero(std::string_view numeral) {
  if (numeral.starts_with('-')) numeral.remove_prefix(1);
  return numeral.size() > 1 && numeral[0] == '0' && numeral[1] != '.';
}

struct Attempt {
  const TokenRules& rules;
  Comparison::Mode mode;
  std::string_view answer;
  std::string_view output;
  // The input has leading zeros, so dropping them may be the exercise.
  bool zeros_count = false;

  bool keeps_zeros(std::string_view wanted, std::string_view given) const {
    return zeros_count && has_leading_zero(given) && !has_leading_zero(wanted);
  }

  Ruling compare() const {
    const bool numeric = mode == Comparison::Mode::kNumbers;
    const auto wanted = numeric ? values_in(answer) : split_tokens(answer);
    const auto given = numeric ? values_in(output) : split_tokens(output);
    for (size_t i = 0; i < std::min(wanted.size(), given.size()); ++i) {
      if (same_token(rules, wanted[i], given[i]) ||
          (numeric && is_same_number(wanted[i], given[i]) && !keeps_zeros(wanted[i], given[i])))
        continue;
      Phrase reason = phrase("Line {0} of your output has '{1}' where the answer has '{2}'.",
                             line_at(output, given[i].data() - output.data()), shown(given[i]),
                             shown(wanted[i]));
      const auto tolerance = std::max(rules.absolute_tolerance, rules.relative_tolerance);
      if (tolerance && packages::signed_number(wanted[i]) && packages::signed_number(given[i]))
        reason = phrase("{0} That is beyond the tolerance of {1:g}.", reason, *tolerance);
      return {.kind = "wrong-value", .reason = std::move(reason)};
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
    return numeric ? Ruling{.accepted = true} : compare_layout();
  }

  std::optional<Phrase> spacing_difference(std::string_view wanted, std::string_view given) const {
    const std::optional<SpacingDifference> found = first_spacing_difference(wanted, given);
    if (!found) return std::nullopt;
    return phrase(
        "Line {0} of your output is '{1}' where the answer has '{2}' (· is a space, → a tab and ↵ "
        "a line's end).",
        line_at(given, found->offset), found->printed, found->wanted);
  }

  // The tokens are known to match.
  Ruling compare_layout() const {
    const bool exact = rules.space_sensitive || mode == Comparison::Mode::kExact;
    const std::string wanted = trimmed_layout(answer);
    const std::string given = trimmed_layout(output);
    std::optional<Phrase> difference = spacing_difference(wanted, given);
    if (!difference && exact) difference = spacing_difference(answer, output);
    if (!difference) return {.accepted = true};
    if (!exact && mode == Comparison::Mode::kTokens) {
      // A note shows even where the cases are kept from the student, so it has no values.
      const Phrase masked = spacing_difference(spacing_of(wanted), spacing_of(given)).value();
      return {.accepted = true,
              .notes = {{"layout-differs",
                         phrase("An output passed although its layout is not the answer's. Here _ "
                                "stands for a value. {}",
                                masked)}}};
    }
    return {.kind = kSpacingKind,
            .reason = phrase("The values are right, but the spaces or line breaks differ. {}",
                             *difference),
            .notes = {{kLayoutFault, phrase("On at least one case the values are right, and the "
                                            "spaces or line breaks are not.")}}};
  }
};

}  // namespace

Ruling compare_tokens(const TokenRules& rules, std::string_view answer, std::string_view output,
                      std::string_view input) {
  if (answer == output) return {.accepted = true};
  const Comparison::Mode mode = rules.comparison.mode;
  if (mode != Comparison::Mode::kNumbers) return Attempt{rules, mode, answer, output}.compare();
  const bool zeros_count = std::ranges::any_of(numerals_in(output), has_leading_zero) &&
                           std::ranges::any_of(numerals_in(input), has_leading_zero);
  return Attempt{rules, mode, without_thousands_commas(answer, output),
                 without_thousands_commas(output, answer), zeros_count}
      .compare();
}

}  // namespace grader::oracle
