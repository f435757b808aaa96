#include "grader/oracle/token_checker.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <span>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/oracle/numerals.h"
#include "grader/oracle/prompts.h"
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

// One attempt at matching an output, with or without its prompts.
struct Attempt {
  const TokenRules& rules;
  Comparison::Mode mode;
  std::string_view answer;
  std::string_view output;
  // Of the output's lines, if some were left out.
  std::span<const size_t> line_numbers;

  size_t line_at(std::string_view text, size_t offset) const {
    const size_t row = std::ranges::count(text.substr(0, offset), '\n');
    return row < line_numbers.size() ? line_numbers[row] : row + 1;
  }

  Ruling compare() const {
    const bool numeric = mode == Comparison::Mode::kNumbers;
    const auto wanted = numeric ? numerals_in(answer) : split_tokens(answer);
    const auto given = numeric ? numerals_in(output) : split_tokens(output);
    for (size_t i = 0; i < std::min(wanted.size(), given.size()); ++i) {
      if (same_token(rules, wanted[i], given[i]) || (numeric && same_value(wanted[i], given[i])))
        continue;
      Phrase reason = phrase("Line {0} has '{1}' where the answer has '{2}'.",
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
        "Line {0} is '{1}' where the answer has '{2}' (· is a space, → a tab and ↵ a line's end).",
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

// Matches `answer` with what is left of the output without its prompts. Of two failures it gives
// the nearer miss.
Ruling compare_unprompted(const TokenRules& rules, Comparison::Mode mode, std::string_view answer,
                          std::string_view output) {
  const auto attempt = [&](const Unprompted& rest) {
    return Attempt{rules, mode, answer, rest.text, rest.line_numbers}.compare();
  };
  const Unprompted strict = without_prompts(output, PromptRule::kStrict);
  Ruling first = attempt(strict);
  if (first.accepted || first.kind == kSpacingKind) return first;
  const Unprompted loose = without_prompts(output, PromptRule::kLoose);
  if (loose.text == strict.text) return first;
  Ruling second = attempt(loose);
  return second.accepted || second.kind == kSpacingKind ? second : first;
}

// For an output that has failed with its prompts.
std::optional<Note> prompt_note(const TokenRules& rules, std::string_view answer,
                                std::string_view output) {
  const Comparison::Mode mode = rules.comparison.mode;
  if (without_prompts(output, PromptRule::kLoose).text != output &&
      compare_unprompted(rules, mode, answer, output).accepted) {
    return Note{kPromptFault,
                phrase("On at least one case the output is right apart from a prompt or a label, "
                       "such as 'Enter a number:'. Print only the answer.")};
  }
  const std::string bare = without_prompts(answer, PromptRule::kStrict).text;
  if (bare == answer || trim(bare).empty() ||
      !compare_unprompted(rules, mode, bare, output).accepted)
    return std::nullopt;
  return Note{"prompt-wording",
              phrase("On at least one case the output differs from the answer only in its prompts "
                     "or labels. Word them exactly as the exercise does.")};
}

}  // namespace

Ruling compare_tokens(const TokenRules& rules, std::string_view answer, std::string_view output) {
  if (answer == output) return {.accepted = true};
  Comparison::Mode mode = rules.comparison.mode;
  const bool numeric = mode == Comparison::Mode::kNumbers;
  if (!numeric && !rules.comparison.ignores_prompts) {
    Ruling ruling = Attempt{rules, mode, answer, output}.compare();
    if (ruling.accepted || ruling.kind == kSpacingKind) return ruling;
    if (auto note = prompt_note(rules, answer, output)) ruling.notes.push_back(std::move(*note));
    return ruling;
  }
  const std::string bare = without_prompts(answer, PromptRule::kStrict).text;
  // Otherwise any output with no number would pass for "yes".
  if (numeric && numerals_in(bare).empty()) mode = Comparison::Mode::kTokens;
  Ruling whole = Attempt{rules, mode, answer, output}.compare();
  if (whole.accepted) return whole;
  Ruling unprompted = compare_unprompted(rules, mode, bare, output);
  return !unprompted.accepted && whole.kind == kSpacingKind ? whole : unprompted;
}

}  // namespace grader::oracle
