#include "grader/course/intake/download.h"

#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/base/text.h"
#include "grader/course/intake/class_layout.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/roll_call.h"
#include "grader/course/intake/unpacker.h"

namespace grader::course {
namespace {

// One of the paths that the teacher gave, listed.
struct Operand {
  enum class Kind { kFile, kFolder, kArchive };

  fs::path path;
  Kind kind = Kind::kFile;
  std::string name;
  std::vector<FileEntry> entries;
  std::string fault;  // Why it could not be listed.
};

FileEntry entry_on_disk(std::vector<std::string> parts, const fs::path& path, uint64_t bytes) {
  struct stat status {};
  ::stat(path.c_str(), &status);
  return {.parts = std::move(parts),
          .bytes = bytes,
          .file = path,
          .modified = in_nanoseconds(status.st_mtim.tv_sec, status.st_mtim.tv_nsec)};
}

void list_tree(const fs::path& folder, std::vector<std::string> parts, Quota& quota,
               std::vector<FileEntry>& entries) {
  throw_if_interrupted();
  parts.emplace_back();
  for (const fs::path& path : list_folder(folder)) {
    parts.back() = clean_name(path.filename().string());
    std::error_code error;
    if (parts.back().empty() || is_litter(parts.back()) || fs::exists(path / kResultsMarker, error))
      continue;
    quota.spend(1, 0);
    FileEntry entry{.parts = parts, .kind = FileEntry::Kind::kLink, .file = path};
    const fs::file_status status = fs::symlink_status(path, error);
    if (fs::is_regular_file(status)) {
      entry = entry_on_disk(parts, path, fs::file_size(path));
    } else if (fs::is_directory(status)) {
      entry.kind = FileEntry::Kind::kFolder;
      list_tree(path, parts, quota, entries);
    }
    entries.push_back(std::move(entry));
  }
}

Operand listed(const fs::path& path, Quota quota) {
  std::error_code error;
  const fs::path whole = fs::weakly_canonical(fs::absolute(path), error);
  if (!fs::exists(path, error)) throw UsageError(path.string() + ": no such file or folder");
  Operand operand{.path = path,
                  .name = clean_name((fs::is_directory(path) ? whole : path).filename().string())};
  try {
    if (fs::is_directory(path)) {
      operand.kind = Operand::Kind::kFolder;
      list_tree(path, {}, quota, operand.entries);
    } else if (!archive_extension(operand.name).empty()) {
      operand.kind = Operand::Kind::kArchive;
      operand.entries = list_archive(path, quota);
    } else {
      operand.entries = {entry_on_disk({operand.name}, path, read_file(path).size())};
    }
  } catch (const OverLimit& cause) {
    operand.fault = std::string("it holds ") + cause.what();
  } catch (const UnreadableArchive& cause) {
    operand.fault = cause.what();
  }
  return operand;
}

// Names such as "late" or "section 2", which say what lot of work a folder holds.
bool names_a_batch(const std::string& name) {
  static const std::set<std::string> common{
      "late",      "resubmission", "resubmissions", "resubmitted", "submissions", "download",
      "downloads", "class",        "section",       "email",       "emailed",     "moodle",
      "canvas",    "blackboard",   "지각",          "재제출",      "분반"};
  const std::vector<std::string> words = name_words(name);
  const auto is_common = [](const std::string& word) { return common.contains(word); };
  return std::ranges::any_of(words, is_common) && std::ranges::all_of(words, [&](const auto& word) {
           return is_common(word) || word.size() == 1 || (word.size() == 2 && parse_integer(word));
         });
}

// Whether a path holds a class, if the path alone shows that.
std::optional<bool> is_plainly_class(const Operand& operand, const FileKinds& kinds,
                                     const NameClues& clues) {
  if (clues.uploads.contains(operand.name)) return false;
  if (operand.entries.empty()) return std::nullopt;
  const std::string name =
      operand.kind == Operand::Kind::kFolder ? operand.name : name_stem(operand.name);
  std::set<std::string> people;
  for (const OwnedEntry& owned : find_owners(operand.entries, name, kinds, clues)) {
    if (!owned.owner.moodle_id.empty() || !owned.time.empty()) return true;
    // A student's own file can have a name like Canvas's, but hardly two of them.
    if (!owned.owner.canvas_id.empty() || clues.known.knows(owned.owner.name))
      people.insert(owned.owner_key);
  }
  if (people.size() > 1) return true;
  if (clues.known.knows(name)) return false;
  if (!people.empty() ||
      (names_a_batch(name) && !looks_like_student(operand.entries, kinds, clues)))
    return true;
  return std::nullopt;
}

// Where the paths do not show it themselves, one is a class unless it is plainly one student's.
// Of several, most decide: a shell's class/* gives students, while sections come one download each.
std::vector<bool> which_hold_classes(const std::vector<Operand>& operands, const Download& download,
                                     const FileKinds& kinds, const NameClues& clues) {
  std::vector<bool> classes(operands.size(),
                            download.student.empty() && download.holds == Download::Holds::kClass);
  if (!download.student.empty() || download.holds) return classes;
  std::vector<size_t> unclear;
  int votes = 0;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Operand& operand = operands[i];
    if (operand.kind == Operand::Kind::kFile) continue;
    const std::optional<bool> plain = is_plainly_class(operand, kinds, clues);
    classes[i] = plain.value_or(false);
    if (!plain) unclear.push_back(i);
    votes += plain.value_or(!fs::exists(operand.path / ".git") &&
                            looks_like_class(operand.entries, kinds, clues))
                 ? 1
                 : -1;
  }
  const bool beside_class = std::ranges::count(classes, true) > 0;
  for (const size_t i : unclear) {
    const std::vector<FileEntry>& entries = operands[i].entries;
    const bool loose_files = std::ranges::any_of(entries, [](const FileEntry& entry) {
      return entry.parts.size() == 1 && entry.kind == FileEntry::Kind::kFile;
    });
    const bool holds_people = looks_like_class(entries, kinds, clues) || !loose_files ||
                              is_impersonal(name_stem(operands[i].name));
    classes[i] = operands.size() == 1 || beside_class
                     ? !looks_like_student(entries, kinds, clues) &&
                           (operands.size() == 1 || (votes >= 0 && holds_people))
                     : votes > 0;
  }
  return classes;
}

// Students who are given one by one come from the folder that holds them.
fs::path origin_of(const fs::path& path, bool is_class) {
  fs::path whole = fs::absolute(path).lexically_normal();
  if (!whole.has_filename()) whole = whole.parent_path();
  return is_class ? whole : whole.parent_path();
}

// A student's own archive is unpacked as one inside a download would be.
void treat_as_file(Operand& operand) {
  operand = {operand.path,
             Operand::Kind::kFile,
             operand.name,
             {entry_on_disk({operand.name}, operand.path, fs::file_size(operand.path))}};
}

// Files that share a name, as in class/*/Main.java, belong to their folders.
std::vector<OwnedEntry> owner_of_file(const Operand& operand, const std::vector<Operand>& all,
                                      const FileKinds& kinds, const NameClues& clues) {
  const auto same_name = [&](const Operand& other) { return other.name == operand.name; };
  const bool anonymous =
      std::ranges::count_if(all, same_name) > 1 && !clues.uploads.contains(operand.name);
  const fs::path folder = fs::absolute(operand.path).lexically_normal().parent_path().filename();
  return anonymous ? owned_by_one(operand.entries, clean_name(folder.string()), kinds, clues)
                   : find_owners(operand.entries, "", kinds, clues);
}

std::vector<OwnedEntry> owners_in(Operand& operand, const std::vector<Operand>& all, bool is_class,
                                  const FileKinds& kinds, const NameClues& clues) {
  if (operand.kind == Operand::Kind::kFile) return owner_of_file(operand, all, kinds, clues);
  if (is_class) {
    const bool folder = operand.kind == Operand::Kind::kFolder;
    return find_owners(operand.entries, folder ? operand.name : name_stem(operand.name), kinds,
                       clues);
  }
  // So that a student whose folder is empty is still listed.
  operand.entries.push_back({.kind = FileEntry::Kind::kFolder});
  return owned_by_one(operand.entries, operand.name, kinds, clues);
}

Uploads uploads_in(const std::vector<Operand>& operands, const Download& download) {
  std::vector<std::string> names = download.earlier_names;
  for (const Operand& operand : operands) {
    names.push_back(operand.name);
    for (const FileEntry& entry : operand.entries)
      names.insert(names.end(), entry.parts.begin(), entry.parts.end());
  }
  return read_uploads(names, download.known);
}

}  // namespace

std::vector<HandIn> collect_hand_ins(const Download& download, const FileKinds& kinds,
                                     const DownloadLimits& limits, const fs::path& work) {
  const Quota whole({limits.files, "files"}, {limits.total_mb, "total_mb"});
  std::vector<Operand> operands;
  for (const fs::path& path : download.paths) operands.push_back(listed(path, whole));
  const NameClues clues{uploads_in(operands, download),
                        RollCall(download.known, kinds.all_titles())};
  const std::vector<bool> classes = which_hold_classes(operands, download, kinds, clues);
  Unpacker unpacker(kinds, limits, work);
  for (size_t i = 0; i < operands.size(); ++i) {
    Operand& operand = operands[i];
    const bool is_class = classes[i] && operand.kind != Operand::Kind::kFile;
    if (operand.kind == Operand::Kind::kArchive && !is_class) treat_as_file(operand);
    if (!operand.fault.empty()) throw UsageError(operand.path.string() + ": " + operand.fault);
    std::vector<OwnedEntry> owned = owners_in(operand, operands, is_class, kinds, clues);
    const fs::path origin =
        origin_of(download.student.empty() ? operand.path : download.paths.front(), is_class);
    for (OwnedEntry& entry : owned) {
      entry.origin = origin;
      if (download.student.empty()) continue;
      entry.owner = {.name = clean_name(download.student)};
      entry.owner_key.clear();
    }
    try {
      unpacker.add(owned, operand.kind == Operand::Kind::kArchive ? operand.path : "", whole);
    } catch (const OverLimit& cause) {
      throw UsageError(operand.path.string() + ": it holds " + cause.what());
    }
  }
  std::vector<HandIn> hand_ins;
  for (HandIn& all : unpacker.finish())
    std::ranges::move(split_into_attempts(std::move(all)), std::back_inserter(hand_ins));
  return hand_ins;
}

}  // namespace grader::course
