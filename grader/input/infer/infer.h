#pragma once

#include <string>
#include <vector>

namespace grader::input {

// Each is the text of an input.yaml that accepts every sample, with its guesses marked.
struct Inferred {
  std::string within_samples;
  // The same layout and rules, with wider ranges.
  std::string beyond_samples;
};

// The likeliest first, at most five; none if no description fits every sample.
std::vector<Inferred> infer_descriptions(const std::vector<std::string>& samples);

}  // namespace grader::input
