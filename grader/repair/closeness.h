#pragma once

#include <cstddef>
#include <string_view>

namespace grader::repair {

// About how many bytes must be inserted or deleted to make one output the other.
size_t output_distance(std::string_view output, std::string_view expected);

}  // namespace grader::repair
