#include "grader/course/intake/sender_name.h"

#include <algorithm>
#include <regex>

#include "grader/base/text.h"
#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

constexpr const char* kNameJoiners = " _-.";

std::string without_joiners(std::string name) {
  name.erase(0, name.find_first_not_of(kNameJoiners));
  return name.erase(name.find_last_not_of(kNameJoiners) + 1);
}

// Only what is nobody's name: the P of "Ann P" and the 2 of "kim 2" may tell two people apart.
std::string without_one_decoration(const std::string& name,
                                   const std::vector<std::string>& titles) {
  static const std::string word =
      R"((?:(?:(?:hw|homework|lab|assignment|week|task|exercise|question|problem|version|과제))"
      R"((?:[ _-]?\d{1,2})?|(?:ex|q|p|v)\d{1,2})(?:[._-]\d{1,2})?|final|late|fixed|corrected|copy|)"
      R"(resubmission|resubmitted|solution|submission|최종|수정|재제출|\(\d\)))";
  static const std::regex leading(word + "[ _.-]+(.+)", std::regex::icase);
  static const std::regex trailing("(.+?)[ _.-]+" + word, std::regex::icase);
  std::smatch parts;
  if (std::regex_match(name, parts, trailing) || std::regex_match(name, parts, leading))
    return parts[1];
  const std::optional<std::string_view> title = title_in(name, titles);
  if (!title || title->size() < 3) return name;
  const std::string before = name.substr(0, title->data() - name.data());
  const std::string after = name.substr(before.size() + title->size());
  const std::string rest = before + after;
  const bool at_an_end = before.empty() != after.empty();
  return at_an_end && without_joiners(rest) != rest ? without_joiners(rest) : name;
}

}  // namespace

SenderName::SenderName(const std::string& whole, const std::vector<std::string>& titles)
    : stages{whole} {
  // std::regex recurses on each character.
  constexpr size_t kLongestName = 300;
  // A shorter number could be that of an assignment or of a version.
  constexpr size_t kShortestId = 4;
  while (whole.size() <= kLongestName && stages.back().find_first_of(kNameJoiners) != whole.npos) {
    std::string shorter = without_one_decoration(stages.back(), titles);
    if (shorter == stages.back() || shorter.empty()) break;
    stages.push_back(std::move(shorter));
  }
  std::string_view rest = stages.back();
  while (!rest.empty()) {
    const size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    const std::string_view part = rest.substr(0, std::max<size_t>(digits, 1));
    if (digits >= kShortestId) numbers.push_back(number_key(part));
    person += digits >= kShortestId ? " " : part;
    rest.remove_prefix(part.size());
  }
  person = without_joiners(person);
  if (!numbers.empty() && person.find_first_of(kNameJoiners) != person.npos)
    person = SenderName(person, titles).person;
}

std::string number_key(std::string_view id) {
  const std::string key = name_key(id);
  return key.substr(std::min(key.find_first_not_of('0'), key.size()));
}

bool one_holds_the_other(const std::vector<std::string>& words,
                         const std::vector<std::string>& others) {
  const auto holds = [](const auto& whole, const auto& part) {
    const auto is_there = [&](const std::string& word) { return contains(whole, word); };
    return !part.empty() && std::ranges::all_of(part, is_there);
  };
  return holds(words, others) || holds(others, words);
}

}  // namespace grader::course
