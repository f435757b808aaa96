#include "grader/statement/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::statement {

Pattern::Pattern(std::string_view expression) {
  int error = 0;
  size_t place = 0;
  const std::string limited = "(*LIMIT_MATCH=200000)" + std::string(expression);
  pcre2_code* code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(limited.data()), limited.size(),
                                   PCRE2_UTF, &error, &place, nullptr);
  if (code == nullptr) throw HarnessError(fmt::format("error {} in /{}/", error, expression));
  code_ = std::shared_ptr<pcre2_code>(code, pcre2_code_free);
}

std::optional<Pattern::Match> Pattern::search(std::string_view text, size_t from,
                                              uint32_t options) const {
  const auto* code = static_cast<const pcre2_code*>(code_.get());
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
      pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
  if (text.empty()) text = "";
  if (pcre2_match(code, reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), from,
                  options | PCRE2_NO_UTF_CHECK, data.get(), nullptr) < 0)
    return std::nullopt;
  const size_t* ends = pcre2_get_ovector_pointer(data.get());
  Match match(pcre2_get_ovector_count(data.get()));
  for (size_t i = 0; i < match.size(); ++i) {
    if (ends[2 * i] != PCRE2_UNSET)
      match[i] = text.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
  }
  return match;
}

std::optional<Pattern::Match> Pattern::find(std::string_view text, size_t from) const {
  return search(text, from, 0);
}

std::optional<Pattern::Match> Pattern::at(std::string_view text, size_t place) const {
  return search(text, place, PCRE2_ANCHORED);
}

bool Pattern::matches_whole(std::string_view text) const {
  return search(text, 0, PCRE2_ANCHORED | PCRE2_ENDANCHORED).has_value();
}

std::vector<Pattern::Match> Pattern::find_all(std::string_view text) const {
  std::vector<Match> all;
  for (size_t from = 0; auto match = search(text, from, PCRE2_NOTEMPTY);) {
    from = match->front().end() - text.begin();
    all.push_back(std::move(*match));
  }
  return all;
}

std::string Pattern::replace(std::string_view text,
                             const std::function<std::string(const Match&)>& replacement) const {
  std::string result;
  const char* done = text.begin();
  for (const Match& match : find_all(text)) {
    result.append(done, match[0].begin()) += replacement(match);
    done = match[0].end();
  }
  return result.append(done, text.end());
}

std::string Pattern::replace(std::string_view text, std::string_view replacement) const {
  return replace(text, [&](const Match& match) {
    std::string filled(replacement);
    for (size_t i = 0; i < match.size(); ++i)
      filled = with_replaced(filled, fmt::format("{{{}}}", i), match[i]);
    return filled;
  });
}

}  // namespace grader::statement
