#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::inline base {

// White space means ASCII space and bytes 0x09 to 0x0D. Views point into the argument.
std::string_view trim(std::string_view text);
std::vector<std::string_view> split_tokens(std::string_view text);

// Removes the first of those from `text`. Empty if there is none.
inline std::string_view take_token(std::string_view& text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  const char* const end = text.data() + text.size();
  const char* first = text.data();
  while (first != end && is_space(*first)) ++first;
  const char* last = first;
  while (last != end && !is_space(*last)) ++last;
  text = {last, end};
  return {first, last};
}
// A final newline starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);

bool contains(const std::vector<std::string>& words, std::string_view word);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string with_replaced(std::string_view text, std::string_view from, std::string_view to);
std::string lower_case(std::string_view text);

// Sorts as people expect, with "v10" after "v2".
std::string natural_key(std::string_view name);

// The whole text as a decimal number, or nothing.
std::optional<int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

// For what a user typed. They throw a UsageError that says what was expected.
int64_t integer_value(const std::string& text, int64_t low, int64_t high);
double number_value(const std::string& text, double low, double high);
const std::string& chosen_value(const std::string& text, const std::vector<std::string>& choices);

// 58236 as "58,236".
std::string with_commas(uint64_t number);

// The longest start of `text` within `bytes` that splits no character, and "…" if that is not all.
std::string clip(std::string_view text, size_t bytes);

// `word` as a POSIX shell reads it back, quoted only where needed.
std::string shell_quote(std::string_view word);

// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b);

// "; did you mean 'x'?" if one of `known` is a likely spelling of `word`, else empty.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

}  // namespace grader::inline base
