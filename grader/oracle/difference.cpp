#include "grader/oracle/difference.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "grader/base/text.h"
#include "grader/packages/comparison.h"

namespace grader::oracle {
namespace {

// The lines that hold only a verdict, perhaps after a label such as "Case #1:".
std::vector<std::string> verdicts_in(std::string_view text) {
  static const std::vector<std::string> verdicts{
      "-1",          "no",   "yes",   "impossible", "possible",  "none",        "no solution",
      "no answer",   "nie",  "tak",   "ne",         "da",        "invalid",     "infeasible",
      "unreachable", "fail", "true",  "false",      "first",     "second",      "alice",
      "bob",         "draw", "win",   "lose",       "takahashi", "aoki",        "unsatisfiable",
      "satisfiable", "inf",  "error", "infinity",   "ambiguous", "not possible"};
  std::vector<std::string> found;
  for (std::string_view line : split_lines(text)) {
    line = trim(line.substr(line.rfind(':') + 1));
    if (line.ends_with('.') || line.ends_with('!')) line.remove_suffix(1);
    if (contains(verdicts, lower_case(line))) found.emplace_back(line);
  }
  return found;
}

}  // namespace

bool could_both_be_right(std::string_view answer, std::string_view output) {
  if (trim(answer).empty() || trim(output).empty()) return false;
  return !std::ranges::equal(split_tokens(answer), split_tokens(output), {}, lower_case,
                             lower_case) &&
         verdicts_in(answer) == verdicts_in(output);
}

std::optional<CloseNumbers> close_numbers(std::string_view answer, std::string_view output) {
  // What rounding to two decimals loses.
  constexpr double kClose = 0.005001;
  const auto wanted = split_tokens(answer);
  const auto printed = split_tokens(output);
  if (wanted.size() != printed.size()) return std::nullopt;
  std::optional<CloseNumbers> first;
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] == printed[i]) continue;
    const auto one = packages::signed_number(wanted[i]);
    const auto other = packages::signed_number(printed[i]);
    const auto is_decimal = [](std::string_view token) {
      return token.find_first_of(".eE") != std::string_view::npos;
    };
    if (!one || !other) return std::nullopt;
    const bool close = is_decimal(wanted[i])
                           ? std::abs(*one - *other) <= std::max(kClose, 1e-6 * std::abs(*one))
                           : is_decimal(printed[i]) && std::abs(*one - *other) <= kClose;
    if (!close) return std::nullopt;
    if (!first) first = {wanted[i], printed[i]};
  }
  return first;
}

}  // namespace grader::oracle
