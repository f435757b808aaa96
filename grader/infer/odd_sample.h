#pragma once

#include <optional>
#include <string>
#include <vector>

namespace grader::infer {

// The one sample, among five or more, that keeps the others from having a definite layout.
std::optional<size_t> odd_sample(const std::vector<std::string>& texts);

}  // namespace grader::infer
