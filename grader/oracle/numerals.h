#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::oracle {

// The decimal numbers in a text, whatever surrounds them. A '-' or '.' that is joined to a word or
// a number on its left is punctuation, so "3-5" holds 3 and 5.
std::vector<std::string_view> numerals_in(std::string_view text);

// With "1,234" as "1234", wherever `other` has that number.
std::string without_thousands_commas(std::string_view text, std::string_view other);

// Whether two of them are one number, as 2.50 and 02.5 are. Long ones are compared digit by digit.
bool same_value(std::string_view one, std::string_view other);

}  // namespace grader::oracle
