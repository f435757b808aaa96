#include <algorithm>
#include <regex>

#include "grader/base/text.h"
#include "grader/course/intake/platforms/uploads.h"

namespace grader::course {
namespace {

std::string attempt_time(const std::string& stamp) {
  return fmt::format("{} {}:{}:{}", stamp.substr(0, 10), stamp.substr(11, 2), stamp.substr(14, 2),
                     stamp.substr(17));
}

// Each of `stems` is TITLE_USERNAME, and either part may hold underscores. The title is common to
// them all. Of the lengths that it could have, this is the one that leaves the most known
// usernames, or else the longest.
size_t title_length(const std::set<std::string>& stems, const std::set<std::string>& logins) {
  const std::string& first = *stems.begin();
  const std::string& last = *stems.rbegin();
  const size_t common = std::ranges::mismatch(first, last).in1 - first.begin();
  size_t best = 0;
  ptrdiff_t most_known = 0;
  for (size_t end = first.find('_'); end < common; end = first.find('_', end + 1)) {
    const auto known = std::ranges::count_if(stems, [&](const std::string& stem) {
      return logins.contains(lower_case(stem.substr(end + 1)));
    });
    if (known > most_known || most_known == 0) best = end;
    most_known = std::max(most_known, known);
  }
  return best;
}

}  // namespace

Uploads blackboard_uploads(const std::vector<std::string>& names,
                           const std::vector<Student>& known) {
  static const std::regex pattern(R"((.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))");
  std::set<std::string> logins;
  for (const Student& student : known) {
    for (const std::string& id : {student.login, student.id, student.email,
                                  student.email.substr(0, student.email.find('@'))})
      logins.insert(lower_case(id));
  }
  logins.erase("");
  const auto first_word = [](const std::string& stem) { return stem.substr(0, stem.find('_')); };
  Uploads uploads;
  std::map<std::string, std::set<std::string>> stems;
  for (const std::string& name : names) {
    std::smatch parts;
    if (name.find("_attempt_") == name.npos || !std::regex_match(name, parts, pattern)) continue;
    uploads[name] = {Platform::kBlackboard, {.name = parts[1]}, parts[3], parts[2], false,
                     attempt_time(parts[2])};
    stems[first_word(parts[1])].insert(parts[1]);
  }
  std::map<std::string, size_t> titles;
  for (const auto& [word, alike] : stems) titles[word] = title_length(alike, logins);
  for (auto& [name, upload] : uploads) {
    Student& sender = upload.student;
    sender.login = sender.name = sender.name.substr(titles[first_word(sender.name)] + 1);
  }
  return uploads;
}

std::vector<HandIn> split_into_attempts(HandIn all) {
  constexpr size_t kStampLength = 19;
  const auto unstamped = [](const HandedFile& file) { return file.upload.size() != kStampLength; };
  if (all.platform != Platform::kBlackboard || all.files.empty() ||
      std::ranges::any_of(all.files, unstamped))
    return {std::move(all)};
  std::map<std::string, std::vector<HandedFile>> files;
  for (HandedFile& file : std::exchange(all.files, {})) files[file.upload].push_back(file);
  std::vector<HandIn> attempts;
  for (auto& [stamp, own] : files) {
    HandIn& attempt = attempts.emplace_back(all);
    attempt.files = std::move(own);
    attempt.upload = stamp;
    attempt.time = attempt_time(stamp);
  }
  return attempts;
}

}  // namespace grader::course
