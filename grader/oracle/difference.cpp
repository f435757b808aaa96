#include "grader/oracle/difference.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "grader/base/text.h"
#include "grader/packages/comparison.h"

namespace grader::oracle {
namespace {

bool is_decimal(std::string_view number) { return number.find_first_of(".eE") != number.npos; }

// Of the lines that hold only a verdict, perhaps after a label such as "Case #1:". An empty one
// stands for each run of other lines.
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
    if (contains(verdicts, lower_case(line))) {
      found.emplace_back(line);
    } else if (!line.empty() && (found.empty() || !found.back().empty())) {
      found.emplace_back();
    }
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

bool has_close_numbers(std::string_view answer, std::string_view output) {
  const auto is_close = [](std::string_view wanted, std::string_view printed) {
    // What rounding to two decimals loses, and the usual relative tolerance.
    constexpr double kAbsolute = 0.005001;
    constexpr double kRelative = 1e-6;
    if (wanted == printed) return true;
    const auto one = packages::signed_number(wanted);
    const auto other = packages::signed_number(printed);
    if (!one || !other) return false;
    const double error = std::abs(*one - *other);
    if (is_decimal(wanted)) return error <= std::max(kAbsolute, kRelative * std::abs(*one));
    return is_decimal(printed) && error <= kAbsolute;
  };
  return std::ranges::equal(split_tokens(answer), split_tokens(output), is_close);
}

}  // namespace grader::oracle
