#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace grader::inline base {

enum class Locale { kEnglish, kKorean };

// "en" or "ko".
const std::string& locale_code(Locale locale);
// Throws UsageError for any other code.
Locale locale_called(const std::string& code);

// Words for a learner, in both of the report's languages. Without Korean, English stands in.
struct Phrase {
  std::string english;
  std::string korean;

  const std::string& in(Locale locale) const {
    return locale == Locale::kKorean && !korean.empty() ? korean : english;
  }
  bool empty() const { return english.empty(); }
  bool operator==(const Phrase&) const = default;
};

// The English as it stands, with its entry in locale/ko.json if it has one.
Phrase phrase(std::string_view english);

namespace detail {
inline const std::string& localised(const Phrase& part, Locale locale) { return part.in(locale); }
template <typename Value>
const Value& localised(const Value& part, Locale /*locale*/) {
  return part;
}
template <typename Value>
using Localised = decltype(localised(std::declval<const Value&>(), Locale::kEnglish));
}  // namespace detail

// Fills in an fmt pattern and its translation. An argument that is itself a Phrase appears in the
// matching language.
template <typename... Parts>
Phrase phrase(fmt::format_string<detail::Localised<Parts>...> english,
              const Parts&... parts) requires(sizeof...(Parts) > 0) {
#if FMT_VERSION >= 100000
  const fmt::string_view text = english.get();
#else
  const fmt::string_view text = english;
#endif
  const Phrase pattern = phrase(std::string_view(text.data(), text.size()));
  const auto in = [&](Locale locale) {
    return fmt::format(fmt::runtime(pattern.in(locale)), detail::localised(parts, locale)...);
  };
  return {in(Locale::kEnglish), in(Locale::kKorean)};
}

// A remark on a submission. The id is stable, for scripts and for grading penalties.
struct Note {
  std::string id;
  Phrase text;

  bool operator==(const Note&) const = default;
};

// Adds the note unless one with its id is there.
inline void add_note(std::vector<Note>& notes, const Note& note) {
  if (std::ranges::count(notes, note.id, &Note::id) == 0) notes.push_back(note);
}

}  // namespace grader::inline base
