#include "grader/course/intake/archive.h"

#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "grader/base/text.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

using packages::ArchiveReader;

FileEntry::Kind kind_of_entry(archive_entry* header) {
  if (archive_entry_filetype(header) == AE_IFDIR) return FileEntry::Kind::kFolder;
  const bool regular =
      archive_entry_filetype(header) == AE_IFREG && archive_entry_hardlink(header) == nullptr;
  return regular ? FileEntry::Kind::kFile : FileEntry::Kind::kLink;
}

// Its parts are empty if nothing of the path is left.
FileEntry entry_from(archive_entry* header, size_t position) {
  constexpr size_t kDeepestPath = 64;
  FileEntry entry{.kind = kind_of_entry(header),
                  .bytes = static_cast<uint64_t>(std::max<int64_t>(archive_entry_size(header), 0)),
                  .position = position,
                  .modified = in_nanoseconds(archive_entry_mtime(header), 0)};
  const char* name = archive_entry_pathname(header);
  std::string path = name == nullptr ? fmt::format("unnamed {}", position) : name;
  std::ranges::replace(path, '\\', '/');
  for (const fs::path& step : fs::path(path).relative_path()) {
    const std::string part = clean_name(step.string());
    if (part.empty() || part == "." || part == "..") continue;
    if (is_litter(part) || entry.parts.size() == kDeepestPath) {
      return {.parts = entry.parts, .kind = FileEntry::Kind::kFolder};
    }
    entry.parts.push_back(part);
  }
  return entry;
}

}  // namespace

int64_t in_nanoseconds(int64_t seconds, int64_t nanoseconds) {
  constexpr int64_t kLatest = INT64_MAX / kNanosecondsInSecond - 1;
  return std::clamp<int64_t>(seconds, 0, kLatest) * kNanosecondsInSecond + nanoseconds;
}

void Quota::spend(uint64_t files, uint64_t bytes) {
  const auto refuse = [](const Limit& limit, std::string_view unit) {
    throw OverLimit(fmt::format("more than {} {} (grading.archive.{})", with_commas(limit.most),
                                unit, limit.setting));
  };
  if (files > files_.most - files_spent_) refuse(files_, "files");
  if (bytes > (megabytes_.most << 20) - bytes_spent_) refuse(megabytes_, "MB");
  files_spent_ += files;
  bytes_spent_ += bytes;
}

std::string archive_extension(const std::string& name) {
  for (const char* extension :
       {".zip", ".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"}) {
    if (lower_case(name).ends_with(extension)) return extension;
  }
  return "";
}

bool is_litter(const std::string& name) {
  static const std::set<std::string> litter{"__macosx",  "__pycache__", "node_modules",
                                            "venv",      "cmakefiles",  "site-packages",
                                            "thumbs.db", "desktop.ini"};
  return name.starts_with('.') || name.starts_with("~$") || name.starts_with("cmake-build-") ||
         litter.contains(lower_case(name));
}

std::vector<FileEntry> list_archive(const fs::path& archive, Quota& quota) {
  std::vector<FileEntry> entries;
  ArchiveReader reader(archive);
  for (size_t position = 0; archive_entry* header = reader.next(); ++position) {
    quota.spend(1, reader.is_zip() ? 0 : archive_entry_size(header));
    FileEntry entry = entry_from(header, position);
    if (!entry.parts.empty()) entries.push_back(std::move(entry));
  }
  return entries;
}

std::map<size_t, std::string> extract_entries(const fs::path& archive,
                                              const std::map<size_t, Extraction>& wanted) {
  std::map<size_t, std::string> failures;
  std::optional<ArchiveReader> reader;
  size_t passed = 0;
  for (const auto& [position, extraction] : wanted) {
    try {
      if (!reader) reader.emplace(archive);
      for (; passed <= position; ++passed) {
        if (reader->next() == nullptr) throw UnreadableArchive("it changed while being read");
      }
      write_file(extraction.target, reader->content(extraction.bytes, "more than its index says"));
    } catch (const UnreadableArchive& error) {
      failures[position] = error.what();
      // A reader may be of no use after an error, while later entries are sound.
      reader.reset();
      passed = 0;
    }
  }
  return failures;
}

}  // namespace grader::course
