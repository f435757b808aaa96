#include "grader/course/intake/file_kinds.h"

#include <algorithm>
#include <set>

#include "grader/base/text.h"
#include "grader/course/intake/archive.h"
#include "grader/course/intake/names.h"

namespace grader::course {

std::vector<std::string> FileKinds::all_titles() const {
  std::vector<std::string> all;
  for (const auto& [id, own] : titles) all.insert(all.end(), own.begin(), own.end());
  return all;
}

std::optional<std::string_view> title_in(std::string_view name,
                                         const std::vector<std::string>& titles) {
  // The A of "JohnA" does not name problem A.
  constexpr size_t kShortestTitle = 3;
  std::optional<std::string_view> longest;
  for (const std::string& title : titles) {
    if (title.size() < kShortestTitle && !name_contains(name, title)) continue;
    const auto found = find_spelling(name, title);
    if (found && (!longest || found->size() > longest->size())) longest = found;
  }
  return longest;
}

bool is_header(const fs::path& name) {
  static const std::set<std::string> extensions{".h", ".hh", ".hpp", ".hxx", ".inl"};
  return extensions.contains(lower_case(name.extension().string()));
}

bool is_readme(const fs::path& name) { return lower_case(name.stem().string()) == "readme"; }

bool is_impersonal(const std::string& name) {
  static const std::set<std::string> common{
      "main",  "solution", "sol",     "solve",  "answer",   "source",     "src",
      "code",  "app",      "program", "index",  "test",     "tests",      "util",
      "utils", "lib",      "hw",      "helper", "homework", "boj",        "problem",
      "p",     "old",      "backup",  "copy",   "new",      "assignment", "final",
      "v",     "include",  "소스",    "과제",   "풀이",     "백준",       "baekjoon",
      "lab",   "week",     "task",    "q",      "ex",       "exercise",   "question"};
  const std::vector<std::string> words = name_words(name);
  const auto is_common = [](const std::string& word) { return common.contains(word); };
  // A longer number is a student's.
  constexpr size_t kLongestSerial = 2;
  return std::ranges::any_of(words, is_common) && std::ranges::all_of(words, [&](const auto& word) {
           return is_common(word) || (word.size() <= kLongestSerial && parse_integer(word));
         });
}

std::string name_stem(const std::string& name) {
  const size_t archive = archive_extension(name).size();
  return archive > 0 ? name.substr(0, name.size() - archive) : fs::path(name).stem().string();
}

}  // namespace grader::course
