#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::oracle {

// The text with each token replaced by '_'.
std::string spacing_of(std::string_view text);

struct SpacingDifference {
  size_t offset = 0;  // Into the output.
  // The line around it in each text: short, printable, and with its white space visible.
  std::string wanted;
  std::string printed;
};

// The two texts must have the same number of tokens.
std::optional<SpacingDifference> first_spacing_difference(std::string_view answer,
                                                          std::string_view output);

}  // namespace grader::oracle
