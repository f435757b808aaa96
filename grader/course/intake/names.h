#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::course {

// A name from any system as one line of composed UTF-8, with single plain spaces.
std::string clean_name(std::string_view bytes);

// The runs of letters and the runs of digits in a name, without case, accents or width.
std::vector<std::string> name_words(std::string_view name);

// Those words run together: equal for names that differ only in how they were typed.
std::string name_key(std::string_view name);

// Whether the words of `part` stand together somewhere in `name`.
bool name_contains(std::string_view name, std::string_view part);

// The stretch of `name` that spells `title`, however its words are joined: "coin_change" and
// "CoinChange" both spell "Coin change". Only a long title is found inside a longer word.
std::optional<std::string_view> find_spelling(std::string_view name, std::string_view title);

// As "v2" and "v10" do, or "sol" and "sol-1".
bool differ_only_in_numbers(std::string_view first, std::string_view second);

// The name's key with each of its words first, since systems disagree on where a family name goes.
std::vector<std::string> name_orders(std::string_view name);

// A name that every file system takes, made from any text.
std::string safe_file_name(std::string_view name);

inline bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != text.npos;
}

}  // namespace grader::course
