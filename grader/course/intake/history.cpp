#include "grader/course/intake/history.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/intake/archive.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

// Files that were written in one go differ by less than a second, which tells nothing.
auto age_of(const HandIn& hand_in) {
  return std::tuple(!hand_in.old_result, hand_in.modified / kNanosecondsInSecond,
                    natural_key(hand_in.origin.filename().string()),
                    natural_key(hand_in.origin.string()), hand_in.seen);
}

std::set<std::string> hashes_of(const HandIn& hand_in) {
  std::set<std::string> hashes;
  for (const HandedFile& file : hand_in.files) {
    if (!file.hash.empty()) hashes.insert(file.hash);
  }
  return hashes;
}

// In a folder that the teacher keeps by hand, rather than a download.
bool is_loose(const HandIn& hand_in) {
  return hand_in.student.moodle_id.empty() && hand_in.student.canvas_id.empty() &&
         hand_in.upload.empty() && archive_extension(hand_in.origin.string()).empty();
}

// Survives the renaming of a file or a folder.
auto files_identity(const HandIn& hand_in) {
  return std::tuple(hand_in.origin, hand_in.modified, hashes_of(hand_in));
}

// `versions` are those of one sender in one origin.
void add_version(HandIn given, std::vector<HandIn>& versions) {
  if (!versions.empty()) {
    const HandIn& last = *std::ranges::max_element(versions, is_older);
    if (content_key(given) == content_key(last)) {
      given.modified = last.modified;
      given.upload = std::max(given.upload, last.upload);
    } else if (is_loose(given) || (given.status == Status::kGraded &&
                                   std::ranges::includes(hashes_of(last), hashes_of(given)))) {
      // The teacher has changed it, which need not leave a newer file.
      given.modified = std::max(given.modified, last.modified);
      given.upload = std::max(given.upload, last.upload);
    }
  }
  std::erase_if(versions, [&](const HandIn& old) {
    return old.status != Status::kGraded ||
           (old.modified == given.modified && content_key(old) == content_key(given));
  });
  versions.push_back(std::move(given));
}

}  // namespace

std::string sender_key(const Student& student) {
  return join({student.name, student.moodle_id, student.canvas_id}, "/");
}

std::string content_key(const HandIn& hand_in) {
  std::set<std::string> files;
  for (const HandedFile& file : hand_in.files)
    files.insert(fmt::format("{}/{}", file.name.string(), file.hash));
  return content_name(fmt::format("{} {} {}", static_cast<int>(hand_in.status),
                                  hand_in.old_result.has_value(),
                                  join({files.begin(), files.end()}, "\n")));
}

bool is_older(const HandIn& a, const HandIn& b) {
  return a.upload != b.upload ? a.upload < b.upload : age_of(a) < age_of(b);
}

void add_to_history(std::vector<HandIn> given, uint64_t run, std::vector<HandIn>& history) {
  std::map<std::pair<std::string, fs::path>, std::vector<HandIn>> senders;
  for (HandIn& old : history)
    senders[{sender_key(old.student), old.origin}].push_back(std::move(old));
  std::set<decltype(files_identity({}))> newly_named;
  for (HandIn& hand_in : given) {
    hand_in.seen = run;
    std::vector<HandIn>& versions = senders[{sender_key(hand_in.student), hand_in.origin}];
    if (versions.empty() && is_loose(hand_in) && hand_in.modified > 0)
      newly_named.insert(files_identity(hand_in));
    add_version(std::move(hand_in), versions);
  }
  history.clear();
  for (auto& [key, versions] : senders) {
    const HandIn& last = *std::ranges::max_element(versions, {}, &HandIn::seen);
    if (last.seen != run && newly_named.contains(files_identity(last))) continue;
    std::ranges::move(versions, std::back_inserter(history));
  }
}

std::vector<HandIn> latest_first(std::vector<HandIn> hand_ins) {
  std::ranges::stable_sort(hand_ins, is_older);
  // For each sender, the latest last.
  std::map<std::string, std::vector<HandIn>> senders;
  for (HandIn& hand_in : hand_ins) {
    std::vector<HandIn>& versions = senders[sender_key(hand_in.student)];
    if (!versions.empty() && content_key(versions.back()) == content_key(hand_in)) {
      hand_in.modified = std::min(hand_in.modified, versions.back().modified);
      hand_in.seen = std::max(hand_in.seen, versions.back().seen);
      versions.pop_back();
    }
    versions.push_back(std::move(hand_in));
  }
  std::vector<HandIn> ordered;
  std::set<std::string> contents;
  while (!senders.empty()) {
    const auto next = std::ranges::max_element(
        senders, {}, [](const auto& sender) { return age_of(sender.second.back()); });
    std::vector<HandIn>& versions = next->second;
    if (contents.insert(content_key(versions.back())).second)
      ordered.push_back(std::move(versions.back()));
    versions.pop_back();
    if (versions.empty()) senders.erase(next);
  }
  return ordered;
}

}  // namespace grader::course
