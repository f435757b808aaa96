#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::source::editing {

// A stretch of an output that the expected text has otherwise.
struct Difference {
  std::string before;  // The piece on either side of it, or nothing at an end.
  std::string after;
  std::string printed;
  std::string wanted;

  bool operator==(const Difference&) const = default;
};

// Words, numbers and single other characters.
std::vector<std::string_view> pieces_of(std::string_view text);
bool is_numeral(std::string_view piece);

// Aligns the starts of the two texts, taking any two numbers as equal.
std::vector<Difference> differences(std::string_view output, std::string_view expected);

}  // namespace grader::source::editing
