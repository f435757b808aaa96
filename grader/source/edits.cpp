#include "grader/source/edits.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::source {

std::vector<Edit> small_edits(const Outline& outline, const std::vector<Symptom>& /*symptoms*/) {
  std::vector<Edit> edits;
  for (const Token& token : outline.tokens()) {
    const auto offer = [&](std::string text, Edit::Kind kind, double cost) {
      edits.push_back({{{token.begin, token.end(), std::move(text)}}, kind, cost});
    };
    for (const char* family : {"< <= > >= == !=", "+ - *", "+= -= =", "and or", "&& ||"}) {
      const std::vector<std::string_view> words = split_tokens(family);
      if (std::ranges::count(words, token.text) == 0) continue;
      for (const std::string_view word : words) {
        if (!token.is(word)) offer(std::string(word), Edit::Kind::kOperator, 8);
      }
    }
    if (const auto value = parse_integer(token.text); value && *value < 1'000'000'000) {
      offer(std::to_string(*value + 1), Edit::Kind::kConstant, 7);
      offer(std::to_string(*value - 1), Edit::Kind::kConstant, 7);
    }
  }
  std::ranges::stable_sort(edits, {}, &Edit::cost);
  return edits;
}

}  // namespace grader::source
