#include "grader/problem/layout.h"

#include "grader/base/text.h"

namespace grader::inline problem {

std::string trimmed_layout(std::string_view text) {
  const auto trimmed = [](std::string_view part) {
    return part.substr(0, part.find_last_not_of(" \t\n\v\f\r") + 1);
  };
  std::string kept;
  for (const std::string_view line : split_lines(trimmed(text))) kept.append(trimmed(line)) += '\n';
  return kept;
}

std::string visible_spaces(std::string_view text) {
  std::string marked(text);
  for (const auto& [space, mark] :
       {std::pair<const char*, const char*>(" ", "·"), {"\t", "→"}, {"\r", "␍"}, {"\n", "↵\n"}})
    marked = with_replaced(marked, space, mark);
  return marked;
}

}  // namespace grader::inline problem
