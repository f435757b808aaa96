#include "grader/report/compile_errors.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/statement/pattern.h"

namespace grader::report {

std::vector<CompileError> compile_errors(std::string_view message, const std::string& name) {
  constexpr size_t kMost = 20;
  // After the name: "a.c:3:1: error: x", "a.cs(3,1): error x", "a.py", line 3" or "a.rs:3:1".
  static const statement::Pattern place(R"re((?::|\(|", line )(\d{1,7})[\d:,)]* *(.*))re");
  static const statement::Pattern harmless(R"(^ *(warning|note|required from|in ))");
  // Where the place has a line to itself, Rust says the cause before it, and the others after.
  static const statement::Pattern cause(R"(^(error|warning|\w+Error)\b)");
  const std::vector<std::string_view> lines = split_lines(message);
  const auto is_cause = [](std::string_view line) { return cause.find(line).has_value(); };
  std::vector<CompileError> errors;
  for (auto line = lines.begin(); line != lines.end() && errors.size() < kMost; ++line) {
    const size_t at = line->find(name);
    if (at == std::string_view::npos || line->find(" from ") < at) continue;
    const auto match = place.at(line->substr(at + name.size()));
    if (!match) continue;
    std::string_view text = (*match)[2];
    if (text.empty()) {
      const auto said = line != lines.begin() && is_cause(line[-1])
                            ? line - 1
                            : std::find_if(line, lines.end(), is_cause);
      if (said != lines.end()) text = *said;
    }
    const int number = static_cast<int>(parse_integer((*match)[1]).value_or(0));
    if (text.empty() || harmless.find(text) ||
        std::ranges::count(errors, number, &CompileError::line) > 0)
      continue;
    errors.push_back({number, clip(text, 300)});
  }
  return errors;
}

}  // namespace grader::report
