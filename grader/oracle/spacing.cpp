#include "grader/oracle/spacing.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/problem/layout.h"

namespace grader::oracle {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";

std::string visible_line_around(std::string_view text, size_t offset) {
  constexpr size_t kLeadBytes = 20;
  const size_t start = text.substr(0, offset).rfind('\n') + 1;
  const size_t end = std::min(text.find('\n', offset), text.size()) + 1;
  size_t from = offset - std::min(offset - start, kLeadBytes);
  while (from < offset && (text[from] & 0xC0) == 0x80) ++from;
  const std::string marked = visible_spaces(clip(text.substr(from, end - from), 3 * kLeadBytes));
  return (from > start ? "…" : "") + printable(trim(marked));
}

}  // namespace

std::string spacing_of(std::string_view text) {
  std::string spacing;
  const char* from = text.data();
  for (const std::string_view token : split_tokens(text)) {
    spacing.append(from, token.data()) += '_';
    from = token.end();
  }
  return spacing.append(from, text.end());
}

std::optional<SpacingDifference> first_spacing_difference(std::string_view answer,
                                                          std::string_view output) {
  if (answer == output) return std::nullopt;
  const auto is_space = [](std::string_view text, size_t at) {
    return at < text.size() && kWhiteSpace.find(text[at]) != kWhiteSpace.npos;
  };
  size_t wanted = 0;
  size_t given = 0;
  while (wanted < answer.size() || given < output.size()) {
    if (!is_space(answer, wanted) && !is_space(output, given)) {
      wanted = std::min(answer.find_first_of(kWhiteSpace, wanted), answer.size());
      given = std::min(output.find_first_of(kWhiteSpace, given), output.size());
    } else if (answer.substr(wanted, 1) == output.substr(given, 1)) {
      ++wanted;
      ++given;
    } else {
      return SpacingDifference{given, visible_line_around(answer, wanted),
                               visible_line_around(output, given)};
    }
  }
  return std::nullopt;
}

}  // namespace grader::oracle
