#include "grader/oracle/prompts.h"

#include <algorithm>
#include <cctype>

#include "grader/base/text.h"

namespace grader::oracle {
namespace {

constexpr std::string_view kPromptMarks = ":?>";

bool holds_digit(std::string_view text) { return text.find_first_of("0123456789") != text.npos; }

bool asks_for_input(std::string_view words) {
  static const std::vector<std::string> verbs{"enter", "give", "input", "insert", "please", "type"};
  return words.find("입력") != words.npos ||
         std::ranges::any_of(split_tokens(words), [](std::string_view word) {
           return contains(verbs, lower_case(word));
         });
}

// The length of the prompt that starts the line, or 0.
size_t prompt_length(std::string_view line, bool is_last, PromptRule rule) {
  const size_t mark = line.find_first_of(kPromptMarks);
  if (mark == line.npos) return 0;
  const std::string_view words = trim(line.substr(0, mark));
  const auto is_letter = [](unsigned char c) { return c >= 0x80 || std::isalpha(c) != 0; };
  if (!words.empty() && !is_letter(words.front())) return 0;
  const bool ends_text = is_last && trim(line.substr(mark + 1)).empty();
  if ((!holds_digit(words) && !ends_text) || asks_for_input(words)) return mark + 1;
  const bool is_clock =
      mark > 0 && holds_digit(line.substr(mark - 1, 1)) && holds_digit(line.substr(mark + 1, 1));
  return rule == PromptRule::kLoose && !is_clock ? mark + 1 : 0;
}

bool is_request(std::string_view line) {
  const std::string start = lower_case(trim(line).substr(0, 20));
  return (start.starts_with("enter ") || start.starts_with("please enter ")) &&
         !holds_digit(line) && line.find_first_of(kPromptMarks) == line.npos;
}

}  // namespace

Unprompted without_prompts(std::string_view text, PromptRule rule) {
  Unprompted kept;
  const size_t last = text.find_last_not_of(" \t\n\v\f\r");
  size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const size_t end = line.data() + line.size() - text.data();
    const bool is_last = end > last;
    if (!is_last && is_request(line)) continue;
    std::string_view rest = line;
    while (const size_t length = prompt_length(rest, is_last, rule)) {
      rest.remove_prefix(length);
      if (rest.starts_with(' ')) rest.remove_prefix(1);
    }
    if (rest.size() < line.size() && trim(rest).empty()) continue;
    kept.text.append(rest);
    if (end < text.size()) kept.text += '\n';
    kept.line_numbers.push_back(number);
  }
  kept.line_numbers.push_back(number + 1);
  return kept;
}

}  // namespace grader::oracle
