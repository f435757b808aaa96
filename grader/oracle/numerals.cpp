#include "grader/oracle/numerals.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/statement/pattern.h"

namespace grader::oracle {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

size_t end_of_digits(std::string_view text, size_t from) {
  return std::min(text.find_first_not_of(kDecimalDigits, from), text.size());
}

// Where `marks` and then digits end, if they stand at `at`. Otherwise `at`.
size_t past_marked_digits(std::string_view text, size_t at,
                          std::initializer_list<std::string_view> marks) {
  for (const std::string_view mark : marks) {
    if (!text.substr(at).starts_with(mark)) continue;
    const size_t end = end_of_digits(text, at + mark.size());
    if (end > at + mark.size()) return end;
  }
  return at;
}

// Whether `mark` comes just before `at`, and continues neither a word nor a row of such marks.
bool is_led_by(std::string_view text, size_t at, char mark) {
  if (at == 0 || text[at - 1] != mark) return false;
  return at == 1 ||
         (text[at - 2] != mark && std::isalnum(static_cast<unsigned char>(text[at - 2])) == 0);
}

std::string plain_numeral(std::string_view numeral) {
  const bool negative = numeral.starts_with('-');
  numeral.remove_prefix(negative ? 1 : 0);
  if (numeral.find('.') != numeral.npos)
    numeral = numeral.substr(0, numeral.find_last_not_of('0') + 1);
  if (numeral.ends_with('.')) numeral.remove_suffix(1);
  numeral.remove_prefix(std::min(numeral.find_first_not_of('0'), numeral.size()));
  return (negative && !numeral.empty() ? "-" : "") + std::string(numeral);
}

}  // namespace

std::vector<std::string_view> numerals_in(std::string_view text) {
  std::vector<std::string_view> numerals;
  for (size_t end = 0, start = 0; (start = text.find_first_of(kDecimalDigits, end)) != text.npos;) {
    end = end_of_digits(text, start);
    if (is_led_by(text, start, '.')) {
      --start;
    } else {
      end = past_marked_digits(text, end, {"."});
    }
    end = past_marked_digits(text, end, {"e", "e+", "e-", "E", "E+", "E-"});
    if (is_led_by(text, start, '-')) --start;
    numerals.push_back(text.substr(start, end - start));
  }
  return numerals;
}

std::string without_thousands_commas(std::string_view text, std::string_view other) {
  static const statement::Pattern grouped(R"((?<![\d.,])\d{1,3}(,\d{3})+(\.\d+)?(?!,?\d))");
  if (text.find(',') == text.npos || !is_utf8(text)) return std::string(text);
  std::set<std::string> known;
  for (const std::string_view numeral : numerals_in(other))
    known.insert(plain_numeral(numeral.substr(numeral.starts_with('-') ? 1 : 0)));
  return grouped.replace(text, [&](const statement::Pattern::Match& match) {
    std::string digits = with_replaced(match[0], ",", "");
    return known.contains(plain_numeral(digits)) ? digits : std::string(match[0]);
  });
}

bool same_value(std::string_view one, std::string_view other) {
  if (one.find_first_of("eE") == one.npos && other.find_first_of("eE") == other.npos)
    return plain_numeral(one) == plain_numeral(other);
  const std::optional<double> value = parse_number(one);
  return value && value == parse_number(other);
}

}  // namespace grader::oracle
