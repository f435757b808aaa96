#include "grader/packages/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::packages {
namespace {

constexpr const char* kIgnoreCase = "ignore-case";
constexpr const char* kIgnorePrompts = "ignore-prompts";

// The modes come first, in their order.
const std::vector<std::string>& comparison_words() {
  static const std::vector<std::string> words{"tokens",  "lines",     "exact",
                                              "numbers", kIgnoreCase, kIgnorePrompts};
  return words;
}

}  // namespace

Comparison Comparison::parse(std::string_view words) {
  const std::vector<std::string>& known = comparison_words();
  const std::string spaced = with_replaced(words, ",", " ");
  if (trim(spaced).empty()) throw UsageError("expected one or more of " + join(known, ", "));
  Comparison comparison;
  std::string mode;
  for (const std::string_view token : split_tokens(spaced)) {
    const std::string word(token);
    chosen_value(word, known);
    if (word == kIgnoreCase) {
      comparison.ignores_case = true;
    } else if (word == kIgnorePrompts) {
      comparison.ignores_prompts = true;
    } else if (mode.empty()) {
      mode = word;
      comparison.mode = static_cast<Mode>(std::ranges::find(known, word) - known.begin());
    } else {
      throw UsageError(fmt::format("give {} or {}, not both", mode, word));
    }
  }
  return comparison;
}

std::string Comparison::text() const {
  std::vector<std::string> words{comparison_words().at(static_cast<size_t>(mode))};
  if (ignores_case) words.emplace_back(kIgnoreCase);
  if (ignores_prompts) words.emplace_back(kIgnorePrompts);
  return join(words, ",");
}

std::optional<double> signed_number(std::string_view token) {
  if (token.starts_with('+') && !token.starts_with("+-")) token.remove_prefix(1);
  if (const std::optional<double> number = parse_number(token)) return number;
  // One that is too small for a double, such as 1e-400, counts as its nearest.
  long double wide = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), wide);
  if (error == std::errc() && end == token.end() && wide > -1 && wide < 1)
    return static_cast<double>(wide);
  return std::nullopt;
}

TokenRules TokenRules::from_flags(const std::vector<std::string>& flags) {
  static const std::vector<std::string> known = {"case_sensitive", "space_change_sensitive",
                                                 "float_tolerance", "float_absolute_tolerance",
                                                 "float_relative_tolerance"};
  TokenRules rules;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (!contains(known, flag)) {
      throw UsageError(fmt::format("the default output validator has no flag '{}'{}",
                                   printable(clip(flag, 40)), suggestion(flag, known)));
    }
    rules.case_sensitive |= flag == "case_sensitive";
    rules.space_sensitive |= flag == "space_change_sensitive";
    if (!flag.starts_with("float_")) continue;
    const auto tolerance = ++i < flags.size() ? signed_number(flags[i]) : std::nullopt;
    if (!tolerance || *tolerance < 0) throw UsageError(flag + " needs a number after it");
    if (flag != "float_relative_tolerance") rules.absolute_tolerance = tolerance;
    if (flag != "float_absolute_tolerance") rules.relative_tolerance = tolerance;
  }
  return rules;
}

}  // namespace grader::packages
