#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::oracle {

// What is left of an output without its prompts.
struct Unprompted {
  std::string text;
  // For each of its lines, the number that the line had before.
  std::vector<size_t> line_numbers;
};

// Words may hold a result if they have a digit, as "Max 5 min:" does, or if they end the text. Only
// kLoose takes those for a prompt when they do not ask for input.
enum class PromptRule { kStrict, kLoose };

// A prompt is words up to a ':', '?' or '>', at the start of a line or after another prompt. So is
// a line that starts with "Enter", has no digit and is not the last.
Unprompted without_prompts(std::string_view text, PromptRule rule);

}  // namespace grader::oracle
