#include "grader/course/intake/download.h"

#include <algorithm>
#include <map>

#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/course/intake/class_layout.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/unpacker.h"
#include "grader/course/intake/upload_name.h"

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
      entry.kind = FileEntry::Kind::kFile;
      entry.bytes = fs::file_size(path);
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
      operand.entries = {{.parts = {operand.name}, .bytes = read_file(path).size(), .file = path}};
    }
  } catch (const OverLimit& cause) {
    operand.fault = std::string("it holds ") + cause.what();
  } catch (const UnreadableArchive& cause) {
    operand.fault = cause.what();
  }
  return operand;
}

// One folder or archive is a class unless it is plainly one student's. Of several, most decide:
// a shell's class/* gives students, while sections come one download each.
bool holds_classes(const std::vector<Operand>& operands, const FileKinds& kinds) {
  if (operands.size() == 1) {
    return !parse_upload_name(operands[0].name) && !looks_like_student(operands[0].entries, kinds);
  }
  int votes = 0;
  for (const Operand& operand : operands) {
    if (operand.kind == Operand::Kind::kFile) continue;
    const bool personal = parse_upload_name(operand.name) || fs::exists(operand.path / ".git");
    votes += !personal && looks_like_class(operand.entries, kinds) ? 1 : -1;
  }
  return votes > 0;
}

// A student's own archive is unpacked as one inside a download would be.
void treat_as_file(Operand& operand) {
  operand = {
      operand.path,
      Operand::Kind::kFile,
      operand.name,
      {{.parts = {operand.name}, .bytes = fs::file_size(operand.path), .file = operand.path}}};
}

// Files that share a name, as in class/*/Main.java, belong to their folders.
std::vector<OwnedEntry> owner_of_file(const Operand& operand, const std::vector<Operand>& all,
                                      const FileKinds& kinds) {
  const auto same_name = [&](const Operand& other) { return other.name == operand.name; };
  const bool anonymous =
      std::ranges::count_if(all, same_name) > 1 && !parse_upload_name(operand.name);
  const fs::path folder = fs::absolute(operand.path).lexically_normal().parent_path().filename();
  return anonymous ? owned_by_one(operand.entries, clean_name(folder.string()), kinds)
                   : find_owners(operand.entries, "", kinds);
}

std::vector<OwnedEntry> owners_in(Operand& operand, const std::vector<Operand>& all, bool is_class,
                                  const FileKinds& kinds) {
  if (operand.kind == Operand::Kind::kFile) return owner_of_file(operand, all, kinds);
  if (is_class) {
    const bool folder = operand.kind == Operand::Kind::kFolder;
    return find_owners(operand.entries, folder ? operand.name : name_stem(operand.name), kinds);
  }
  // So that a student whose folder is empty is still listed.
  operand.entries.push_back({.kind = FileEntry::Kind::kFolder});
  return owned_by_one(operand.entries, operand.name, kinds);
}

}  // namespace

std::vector<HandIn> collect_hand_ins(const Download& download, const FileKinds& kinds,
                                     const DownloadLimits& limits, const fs::path& work) {
  const Quota whole({limits.files, "files"}, {limits.total_mb, "total_mb"});
  std::vector<Operand> operands;
  for (const fs::path& path : download.paths) operands.push_back(listed(path, whole));
  const bool classes =
      download.student.empty() &&
      (download.holds ? download.holds == Download::Holds::kClass : holds_classes(operands, kinds));
  Unpacker unpacker(kinds, limits, work);
  for (Operand& operand : operands) {
    if (operand.kind == Operand::Kind::kArchive && !classes) treat_as_file(operand);
    if (!operand.fault.empty()) throw UsageError(operand.path.string() + ": " + operand.fault);
    std::vector<OwnedEntry> owned = owners_in(operand, operands, classes, kinds);
    for (OwnedEntry& entry : owned) {
      if (!download.student.empty()) {
        entry.owner = {.name = clean_name(download.student)};
        entry.owner_key.clear();
      } else if (classes && operand.kind != Operand::Kind::kFile && !kinds.several_problems) {
        // Namesakes in two sections are two people.
        entry.owner_key += "/" + std::to_string(&operand - operands.data());
      }
    }
    try {
      unpacker.add(owned, operand.kind == Operand::Kind::kArchive ? operand.path : "", whole);
    } catch (const OverLimit& cause) {
      throw UsageError(operand.path.string() + ": it holds " + cause.what());
    }
  }
  return unpacker.finish();
}

}  // namespace grader::course
