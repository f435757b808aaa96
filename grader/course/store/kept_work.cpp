#include "grader/course/store/kept_work.h"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/hash.h"
#include "grader/check/findings_json.h"
#include "grader/check/json_fields.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/platforms/uploads.h"
#include "grader/course/store/class_folder.h"

namespace grader::course {

using check::Is;

static void path_field(check::FieldWriter& io, const char* key, const fs::path& path) {
  io(key, path.string());
}

static void path_field(const check::FieldReader& io, const char* key, fs::path& path) {
  std::string text;
  io(key, text);
  path = text;
}

static void fields(auto& io, Is<HandedFile> auto& file) {
  path_field(io, "name", file.name);
  path_field(io, "copy", file.copy);
  io("upload", file.upload);
  io("hash", file.hash);
  io.optional("modified", file.modified);
}

static void fields(auto& io, Is<HandIn> auto& hand_in) {
  io("name", hand_in.student.name);
  io("login", hand_in.student.login);
  io("moodle_id", hand_in.student.moodle_id);
  io("canvas_id", hand_in.student.canvas_id);
  io("files", hand_in.files);
  io.named("status", hand_in.status, kStatusNames);
  io("remarks", hand_in.remarks);
  io("late", hand_in.late);
  io("time", hand_in.time);
  path_field(io, "folder", hand_in.folder);
  path_field(io, "origin", hand_in.origin);
  io("modified", hand_in.modified);
  io("upload", hand_in.upload);
  io("seen", hand_in.seen);
  io("first_seen", hand_in.first_seen);
  io.named("platform", hand_in.platform, {"none", "moodle", "canvas", "blackboard"});
  io("platform_name", hand_in.platform_name);
  io("draft", hand_in.draft);
  io("unchanged_at", hand_in.unchanged_at);
}

static void fields(auto& io, Is<KeptWork> auto& kept) {
  io("run", kept.run);
  io("hand_ins", kept.history);
}

namespace {

constexpr int kKeptFormat = 2;
constexpr const char* kKeptFolder = "hand-ins";
constexpr const char* kKeptList = "index.json";
constexpr std::pair<const char*, std::string KeptWork::*> kKeptTexts[]{
    {"roster.csv", &KeptWork::roster},
    {"teams.csv", &KeptWork::teams},
    {"old-results.json", &KeptWork::old_results}};

bool has_kept_list(const fs::path& results) {
  return fs::exists(results / kKeptFolder / kKeptList);
}

// Format 1 named no platform, and kept all of a student's attempts on Blackboard as one hand-in.
KeptWork from_format_1(nlohmann::json object, const fs::path& list) {
  for (nlohmann::json& stored : object["hand_ins"]) {
    const auto has = [&](const char* key) {
      return stored.is_object() && stored.value(key, nlohmann::json("")) != nlohmann::json("");
    };
    const char* platform = has("moodle_id")                    ? "moodle"
                           : has("time")                       ? "blackboard"
                           : has("upload") || has("canvas_id") ? "canvas"
                                                               : "none";
    if (!stored.is_object()) continue;
    stored.update({{"platform", platform},
                   {"platform_name", ""},
                   {"first_seen", stored["seen"]},
                   {"draft", false},
                   {"unchanged_at", ""}});
  }
  KeptWork kept;
  check::FieldReader(object, list, true).read(kept);
  for (HandIn& all : std::exchange(kept.history, {}))
    std::ranges::move(split_into_attempts(std::move(all)), std::back_inserter(kept.history));
  return kept;
}

bool is_intact(const fs::path& copy, const std::string& hash) {
  return fs::is_regular_file(copy) && sha256_of_file(copy) == hash;
}

fs::path path_below(const fs::path& folder, const fs::path& name) {
  if (name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0) {
    throw UsageError(fmt::format("{}: {} is outside it", folder.string(), name.string()));
  }
  return folder / name;
}

// Returns it with its paths as they are stored: the copies in its folder, and that in `store`.
HandIn copied_into(const fs::path& store, HandIn hand_in) {
  const fs::path from = hand_in.folder;
  std::string content;
  for (HandedFile& file : hand_in.files) {
    if (!file.copy.empty()) file.copy = file.copy.lexically_relative(from);
    content += fmt::format("{} {}\n", file.copy.string(), file.hash);
  }
  hand_in.folder = content_name(content);
  const fs::path to = store / hand_in.folder;
  for (const HandedFile& file : hand_in.files) {
    if (!file.copy.empty() && from != to && !is_intact(to / file.copy, file.hash)) {
      write_file(to / file.copy, read_file(from / file.copy));
    }
  }
  return hand_in;
}

// Only those named as copied_into names them, since the teacher may have put others there.
void remove_unused_copies(const fs::path& store, const std::set<fs::path>& used) {
  for (const fs::path& entry : list_folder(store)) {
    const std::string name = entry.filename();
    const bool ours = name.size() == content_name("").size() &&
                      name.find_first_not_of("0123456789abcdef") == std::string::npos;
    if (ours && !used.contains(name)) fs::remove_all(entry);
  }
}

}  // namespace

KeptWork KeptWork::load(const fs::path& results) {
  KeptWork kept;
  const fs::path store = results / kKeptFolder;
  if (!has_kept_list(results)) {
    if (fs::exists(results / kResultsFile)) kept.old_results = read_file(results / kResultsFile);
    return kept;
  }
  try {
    const fs::path list = store / kKeptList;
    const nlohmann::json object = check::parse_versioned_json(read_file(list), list, kKeptFormat);
    if (object.at("format") == 1) {
      kept = from_format_1(object, list);
    } else {
      check::FieldReader(object, list, true).read(kept);
    }
    for (HandIn& hand_in : kept.history) {
      hand_in.folder = path_below(store, hand_in.folder);
      for (HandedFile& file : hand_in.files) {
        if (!file.copy.empty()) file.copy = path_below(hand_in.folder, file.copy);
      }
    }
  } catch (const UsageError& error) {
    throw UsageError(std::string(error.what()) + "; give all the work again with --drop-missing");
  }
  for (const auto& [name, text] : kKeptTexts) {
    if (fs::exists(store / name)) kept.*text = read_file(store / name);
  }
  return kept;
}

void KeptWork::save(const fs::path& results) const {
  const fs::path store = results / kKeptFolder;
  KeptWork stored{.run = run};
  std::set<fs::path> used;
  for (const HandIn& hand_in : history)
    used.insert(stored.history.emplace_back(copied_into(store, hand_in)).folder);
  for (const auto& [name, text] : kKeptTexts) {
    if ((this->*text).empty()) {
      fs::remove(store / name);
    } else {
      write_file(store / name, this->*text);
    }
  }
  nlohmann::json object = check::FieldWriter::write(stored);
  object["format"] = kKeptFormat;
  write_file(store / kKeptList, check::json_text(object));
  remove_unused_copies(store, used);
}

void KeptWork::save_unless_old(const fs::path& results) const {
  if (run > 0) return save(results);
  fs::remove(results / kKeptFolder / kKeptList);
}

std::vector<HandIn> KeptWork::checked_history() const {
  std::vector<HandIn> checked = history;
  for (HandIn& hand_in : checked) {
    const auto damaged = [](const HandedFile& file) {
      return !file.copy.empty() && !is_intact(file.copy, file.hash);
    };
    if (std::ranges::none_of(hand_in.files, damaged)) continue;
    hand_in.status = Status::kJudgeError;
    hand_in.files.clear();
    hand_in.remarks.push_back(
        {"judge-error", phrase("The kept copy of this work is damaged. Give {} again.",
                               hand_in.origin.filename().string())});
  }
  return checked;
}

std::string KeptWork::lacked_by(const KeptWork& other) const {
  std::multimap<std::string, const HandIn*> senders;
  for (const HandIn& hand_in : other.history)
    senders.emplace(sender_key(hand_in.student), &hand_in);
  for (const HandIn& ours : history) {
    const auto [first, last] = senders.equal_range(sender_key(ours.student));
    const auto stands_for_it = [&](const auto& entry) {
      const HandIn& theirs = *entry.second;
      return content_key(theirs) == content_key(ours) ||
             (theirs.origin == ours.origin && theirs.modified >= ours.modified &&
              theirs.upload >= ours.upload);
    };
    if (std::none_of(first, last, stands_for_it)) return ours.student.name;
  }
  return "";
}

}  // namespace grader::course
