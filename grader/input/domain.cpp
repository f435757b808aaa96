#include "grader/input/domain.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <map>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::input {
namespace {

constexpr int kMostDecimals = 15;
constexpr int kMostWidth = 19;

int decimal_places(std::string_view number) {
  const size_t point = number.find('.');
  return point == std::string_view::npos ? 0 : static_cast<int>(number.size() - point - 1);
}

Domain decimal_numbers(std::string_view low, std::string_view high) {
  Domain domain{.decimals = std::max(decimal_places(low), decimal_places(high))};
  const auto least = domain.value_of(low);
  const auto most = domain.value_of(high);
  if (!least || !most || domain.decimals > kMostDecimals) {
    throw UsageError("a range of decimals needs two plain numbers, such as -1.00..1.00");
  }
  domain.range = {Expression(*least), Expression(*most)};
  return domain;
}

void refuse_backwards(const Range& range, std::string_view text) {
  const auto low = range.low.constant();
  const auto high = range.high.constant();
  if (low && high && *low > *high) {
    throw UsageError(fmt::format("'{}' is empty: the lower end comes first", clip(text, 60)));
  }
}

Domain numbers_between(std::string_view text, const Names& names) {
  const std::string plain = in_plain_symbols(text);
  const size_t dots = find_outside_brackets(plain, "..");
  // Read as arithmetic, 1-100 would silently mean -99.
  if (dots == std::string::npos && !parse_integer(plain)) {
    throw UsageError(fmt::format("expected a range such as 1..100, not '{}'", clip(text, 60)));
  }
  // Within brackets a dot belongs to a loop or a column.
  if (dots == std::string::npos || std::ranges::count(plain, '.') == 2 ||
      plain.find_first_of("([") != std::string::npos) {
    return {.range = parse_range(text, names)};
  }
  const std::string_view ends = plain;
  Domain domain = decimal_numbers(trim(ends.substr(0, dots)), trim(ends.substr(dots + 2)));
  refuse_backwards(domain.range, text);
  return domain;
}

}  // namespace

std::string in_plain_symbols(std::string_view text) {
  static const std::vector<std::pair<std::string_view, std::string_view>> plain = {
      {"−", "-"}, {"–", "-"},  {"×", "*"},  {"·", "*"},
      {"⋅", "*"}, {"**", "^"}, {"…", ".."}, {"...", ".."}};
  std::string result(text);
  for (const auto& [from, to] : plain) result = with_replaced(result, from, to);
  return result;
}

Range parse_range(std::string_view text, const Names& names) {
  const std::string plain = in_plain_symbols(text);
  const size_t dots = find_outside_brackets(plain, "..");
  const Expression low = Expression::parse(plain.substr(0, dots), names);
  Range range{low,
              dots == std::string::npos ? low : Expression::parse(plain.substr(dots + 2), names)};
  refuse_backwards(range, text);
  return range;
}

bool has_two_ends(std::string_view text) {
  return find_outside_brackets(in_plain_symbols(text), "..") != std::string::npos;
}

Expression parse_amount(std::string_view text, const Names& names) {
  if (has_two_ends(text))
    throw UsageError("expected a number or an earlier value's name, not a range");
  Expression amount = parse_range(text, names).low;
  if (amount.constant().value_or(0) < 0) throw UsageError("this cannot be negative");
  return amount;
}

Domain Domain::numbers(std::string_view text, const Names& names) {
  const std::string plain = in_plain_symbols(text);
  std::vector<std::string_view> words = split_tokens(plain);
  std::string_view range = text;
  std::map<std::string_view, std::string_view> options;
  for (; words.size() > 2; words.resize(words.size() - 2)) {
    const std::string_view option = words[words.size() - 2];
    // After a name of the user's own comes an operator instead.
    if ((option != "step" && option != "width") || !is_name_character(words.back()[0])) break;
    if (!options.emplace(option, words.back()).second)
      throw UsageError(fmt::format("the {} is given twice", option));
    range = trim({plain.data(), option.data()});
  }
  Domain domain = numbers_between(range, names);
  for (const auto& [option, word] : options) {
    const auto amount = option == "step" ? domain.value_of(word) : parse_integer(word);
    if (!amount || *amount < 1) throw UsageError(fmt::format("a {} is a positive number", option));
    if (option == "width" && *amount > kMostWidth) throw UsageError("a width is at most 19");
    if (option == "step") domain.step = *amount;
    if (option == "width") domain.width = static_cast<int>(*amount);
  }
  return domain;
}

Domain Domain::alphabet(std::string_view text) {
  const auto kind = [](char c) {
    return c >= 'a' && c <= 'z' ? 1 : c >= 'A' && c <= 'Z' ? 2 : c >= '0' && c <= '9' ? 3 : 0;
  };
  std::vector<std::string> characters;
  for (size_t i = 0; i < text.size(); ++i) {
    const char first = text[i];
    if (first <= ' ' || first > '~') {
      throw UsageError("an alphabet is ASCII characters with no spaces, such as a-z or \".#\"");
    }
    if (i + 2 < text.size() && text[i + 1] == '-' && kind(first) != 0 &&
        kind(first) == kind(text[i + 2])) {
      i += 2;
    }
    if (text[i] < first) throw UsageError(fmt::format("{}-{} runs backwards", first, text[i]));
    for (char c = first; c <= text[i]; ++c) characters.emplace_back(1, c);
  }
  Domain domain = choice(std::move(characters));
  domain.joined = true;
  return domain;
}

Domain Domain::choice(std::vector<std::string> words) {
  if (words.empty()) throw UsageError("there is nothing to choose from");
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->empty() || word->find_first_of(" \t\n\v\f\r") != std::string::npos)
      throw UsageError(fmt::format("'{}' is not a single word", clip(*word, 30)));
    if (std::find(words.begin(), word, *word) != word)
      throw UsageError(fmt::format("'{}' is given twice", clip(*word, 30)));
  }
  const Expression last(static_cast<int64_t>(words.size()) - 1);
  return {.range = {Expression(0), last}, .words = std::move(words)};
}

std::string Domain::spell(int64_t value) const {
  if (!words.empty()) return words.at(value);
  std::string text = std::to_string(value);
  if (decimals == 0 && width == 0) return text;
  const int sign = value < 0 ? 1 : 0;
  const int least = sign + std::max(width, 1) + decimals;
  text.insert(sign, std::max(0, least - static_cast<int>(text.size())), '0');
  return decimals == 0 ? text : text.insert(text.size() - decimals, ".");
}

void Domain::spell(int64_t value, std::string& text) const {
  if (words.empty() && decimals == 0 && width == 0) {
    const fmt::format_int digits(value);
    text.append(digits.data(), digits.size());
  } else {
    text += spell(value);
  }
}

std::optional<int64_t> Domain::value_of(std::string_view token) const {
  if (!words.empty()) {
    const auto found = std::ranges::find(words, token);
    return found == words.end() ? std::nullopt : std::optional<int64_t>(found - words.begin());
  }
  if (decimals == 0) return parse_integer(token);
  const int places = decimal_places(token);
  if (places > decimals || token.find_first_of("0123456789") == std::string_view::npos)
    return std::nullopt;
  std::string digits(token);
  if (const size_t point = digits.find('.'); point != std::string::npos) digits.erase(point, 1);
  return parse_integer(digits.append(decimals - places, '0'));
}

bool Domain::can_spell(std::string_view word) const {
  if (!joined) return contains(words, word);
  return std::ranges::all_of(word, [&](char c) { return contains(words, {&c, 1}); });
}

int64_t Domain::nearest(Interval ends, int64_t value) const {
  value = ends.nearest(value);
  if (step == 1 || ends.empty()) return value;
  const int64_t below = value - static_cast<int64_t>(Interval{ends.low, value}.span() % step);
  return value < 0 && below != value && below + step <= ends.high ? below + step : below;
}

Interval Domain::ranks(Interval ends) const {
  if (step == 1 || ends.empty()) return ends;
  return {ends.low / step, ends.low / step + static_cast<int64_t>(ends.span() / step)};
}

int64_t Domain::at_rank(Interval ends, int64_t rank) const {
  return static_cast<int64_t>(__int128_t{rank} * step + ends.low % step);
}

std::string Domain::describe(Interval interval) const {
  if (!words.empty()) return "one of " + clip(join(words, joined ? "" : ", "), 100);
  return fmt::format("a {} from {} to {}{}", decimals == 0 ? "whole number" : "decimal",
                     spell(interval.low), spell(interval.high),
                     step == 1 ? "" : " in steps of " + spell(step));
}

}  // namespace grader::input
