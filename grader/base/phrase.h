#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

enum class Locale { kEnglish, kKorean };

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

namespace detail {
inline const std::string& localised(const Phrase& part, Locale locale) { return part.in(locale); }
template <typename Value>
const Value& localised(const Value& part, Locale /*locale*/) {
  return part;
}
}  // namespace detail

// Fills both fmt patterns. An argument that is itself a Phrase appears in the matching language.
template <typename... Parts>
Phrase phrase(std::string_view english, std::string_view korean, const Parts&... parts) {
  return {fmt::format(fmt::runtime(english), detail::localised(parts, Locale::kEnglish)...),
          fmt::format(fmt::runtime(korean), detail::localised(parts, Locale::kKorean)...)};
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

}  // namespace grader
