#include "grader/course/intake/history.h"

#include <algorithm>
#include <ctime>
#include <map>
#include <set>
#include <tuple>

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/intake/archive.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

constexpr int64_t kSecondsInHour = 3600;
// Files that were written in one go differ by no more than a zip's two seconds.
constexpr int64_t kSecondsOfOneGo = 2;
// A platform's clock is in an unknown time zone.
constexpr int64_t kSecondsOfAZone = 14 * kSecondsInHour;

std::set<std::string> hashes_of(const HandIn& hand_in) {
  std::set<std::string> hashes;
  for (const HandedFile& file : hand_in.files) {
    if (!file.hash.empty()) hashes.insert(file.hash);
  }
  return hashes;
}

// In a folder that the teacher keeps by hand, rather than a download.
bool is_loose(const HandIn& hand_in) {
  return hand_in.platform == Platform::kNone && archive_extension(hand_in.origin.string()).empty();
}

bool in_same_place(const HandIn& a, const HandIn& b) {
  return a.origin == b.origin && sender_key(a.student) == sender_key(b.student);
}

std::optional<int64_t> file_seconds(const HandIn& hand_in) {
  if (possible_date(hand_in.modified) == 0) return std::nullopt;
  return hand_in.modified / kNanosecondsInSecond;
}

std::optional<int64_t> platform_seconds(const HandIn& hand_in) {
  const std::optional<Minutes> time = parse_clock_time(hand_in.time);
  return time ? std::optional(*time * 60) : std::nullopt;
}

// A platform dates its files at the download, which may be long after they were handed in.
bool may_be_older_than_it_looks(const HandIn& download, const HandIn& other) {
  return download.platform != Platform::kNone && download.platform != other.platform &&
         download.time.empty() && download.first_seen <= other.first_seen;
}

// By names such as "late" beside "class", or "v10" beside "v2".
std::optional<bool> is_named_later(const HandIn& a, const HandIn& b) {
  const std::string first = a.origin.filename();
  const std::string second = b.origin.filename();
  const auto says_late = [](const std::string& name) {
    return std::ranges::any_of(name_words(name), [](const std::string& word) {
      return word == "late" || word == "again" || word.starts_with("resubmi") || word == "지각" ||
             word == "재제출";
    });
  };
  if (says_late(first) != says_late(second)) return says_late(first);
  if (!differ_only_in_numbers(first, second)) return std::nullopt;
  return natural_key(first) > natural_key(second);
}

// `versions` are those of one sender in one origin.
void add_version(HandIn given, std::vector<HandIn>& versions) {
  const bool attempts = given.platform == Platform::kBlackboard;
  const auto last = std::ranges::max_element(versions, {}, &HandIn::seen);
  const auto repeats = [&](const HandIn& old) {
    if (attempts) return old.upload == given.upload;
    return content_key(old) == content_key(given) &&
           (&old == &*last || old.modified == given.modified);
  };
  const auto same = std::ranges::find_if(versions, repeats);
  const bool pruned = same == versions.end() && !attempts && !versions.empty() &&
                      given.status == Status::kGraded &&
                      std::ranges::includes(hashes_of(*last), hashes_of(given));
  if (same != versions.end() || pruned) {
    const HandIn& old = pruned ? *last : *same;
    std::tie(given.modified, given.first_seen, given.time, given.unchanged_at, given.draft) =
        std::tie(old.modified, old.first_seen, old.time, old.unchanged_at, old.draft);
    given.upload = std::max(given.upload, old.upload);
    if (!pruned) versions.erase(same);
  } else if (is_loose(given) && !versions.empty()) {
    // The teacher has changed it, which need not leave a newer file.
    given.modified = std::max(given.modified, last->modified);
  }
  std::erase_if(versions, [](const HandIn& old) { return old.status != Status::kGraded; });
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
                                  hand_in.old_result != nullptr,
                                  join({files.begin(), files.end()}, "\n")));
}

std::string hand_in_tag(const HandIn& hand_in) {
  return content_name(sender_key(hand_in.student) + content_key(hand_in) + hand_in.upload)
      .substr(0, 6);
}

std::string hand_in_label(const HandIn& hand_in) {
  return hand_in.student.name + "#" + hand_in_tag(hand_in);
}

int64_t possible_date(int64_t nanoseconds) {
  // Tools that have no date write 1970, 1980, 1985 or 2000.
  constexpr int64_t kStartOf2001 = 978'307'200;
  const int64_t seconds = nanoseconds / kNanosecondsInSecond;
  const bool possible =
      seconds > kStartOf2001 && seconds < std::time(nullptr) + 2 * kSecondsOfAZone;
  return possible ? nanoseconds : 0;
}

bool replaces(const HandIn& a, const HandIn& b) {
  if (a.platform == b.platform && !a.upload.empty() && !b.upload.empty() && a.upload != b.upload)
    return a.upload > b.upload;
  return in_same_place(a, b) && is_loose(a) && a.seen > b.seen;
}

std::optional<bool> is_later(const HandIn& a, const HandIn& b) {
  if (a.old_result || b.old_result) return !a.old_result;
  if (replaces(a, b) || replaces(b, a)) return replaces(a, b);
  std::optional<int64_t> first = file_seconds(a);
  std::optional<int64_t> second = file_seconds(b);
  const bool both_timed = platform_seconds(a) && platform_seconds(b);
  if (both_timed && a.time != b.time) return a.time > b.time;
  int64_t margin = kSecondsOfOneGo;
  if (a.platform != b.platform && (platform_seconds(a) || platform_seconds(b))) {
    if (platform_seconds(a)) first = platform_seconds(a);
    if (platform_seconds(b)) second = platform_seconds(b);
    margin = kSecondsOfAZone;
  }
  if (!first || !second) return std::nullopt;
  if (std::abs(*first - *second) > margin) {
    const bool later = *first > *second;
    if (may_be_older_than_it_looks(later ? a : b, later ? b : a)) return std::nullopt;
    return later;
  }
  if (in_same_place(a, b) && a.seen != b.seen) return a.seen > b.seen;
  if (margin == kSecondsOfAZone) return std::nullopt;
  return is_named_later(a, b);
}

bool seems_later(const HandIn& a, const HandIn& b) {
  if (const std::optional<bool> known = is_later(a, b)) return *known;
  if (const std::optional<bool> named = is_named_later(a, b)) return *named;
  const bool dated = file_seconds(a) && file_seconds(b);
  const auto guess = [dated](const HandIn& hand_in) {
    return std::tuple(hand_in.first_seen, dated ? file_seconds(hand_in) : std::nullopt,
                      natural_key(hand_in.origin.string()), natural_key(hand_in.student.name));
  };
  return guess(a) > guess(b);
}

void add_to_history(std::vector<HandIn> given, uint64_t run, std::vector<HandIn>& history) {
  std::map<std::pair<std::string, fs::path>, std::vector<HandIn>> senders;
  for (HandIn& old : history)
    senders[{sender_key(old.student), old.origin}].push_back(std::move(old));
  // A file is known by its place, date and content, which outlast a change of name.
  using FileIdentity = std::tuple<fs::path, int64_t, std::string>;
  std::set<FileIdentity> newly_named;
  for (HandIn& hand_in : given) {
    hand_in.first_seen = hand_in.seen = run;
    std::vector<HandIn>& versions = senders[{sender_key(hand_in.student), hand_in.origin}];
    if (std::ranges::all_of(versions, [&](const HandIn& old) { return old.first_seen == run; })) {
      for (const std::string& hash : hashes_of(hand_in))
        newly_named.emplace(hand_in.origin, hand_in.modified, hash);
    }
    add_version(std::move(hand_in), versions);
  }
  history.clear();
  for (auto& [key, versions] : senders) {
    const HandIn& last = *std::ranges::max_element(versions, {}, &HandIn::seen);
    const std::set<std::string> hashes = hashes_of(last);
    const auto came_again = [&](const std::string& hash) {
      return newly_named.contains({last.origin, last.modified, hash});
    };
    // A platform's id is a person's, however like another's their work is.
    const bool has_id = !last.student.moodle_id.empty() || !last.student.canvas_id.empty();
    const bool renamed = last.seen != run && last.modified > 0 && !hashes.empty() && !has_id &&
                         std::ranges::all_of(hashes, came_again);
    if (!renamed) std::ranges::move(versions, std::back_inserter(history));
  }
}

}  // namespace grader::course
