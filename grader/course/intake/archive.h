#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "grader/packages/archive_reader.h"

namespace grader::course {

// Something in a folder or an archive.
struct FileEntry {
  enum class Kind { kFile, kFolder, kLink };

  // The cleaned names along its path: at least one, and none of them empty, "." or "..".
  std::vector<std::string> parts;
  Kind kind = Kind::kFile;
  uint64_t bytes = 0;
  // The file on disk, or else the position in the archive.
  fs::path file;
  size_t position = 0;
  int64_t modified = 0;  // In nanoseconds since 1970.
};

inline constexpr int64_t kNanosecondsInSecond = 1'000'000'000;

// For FileEntry::modified, from any time that a file claims.
int64_t in_nanoseconds(int64_t seconds, int64_t nanoseconds);

using packages::UnreadableArchive;

// A limit on size, count or nesting was passed. The message names it.
class OverLimit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Counts files and bytes, and throws OverLimit as soon as there are too many.
class Quota {
 public:
  struct Limit {
    uint64_t most = 0;
    std::string setting;  // Its key in the configuration.
  };

  Quota(Limit files, Limit megabytes)
      : files_(std::move(files)), megabytes_(std::move(megabytes)) {}

  void spend(uint64_t files, uint64_t bytes);

 private:
  Limit files_;
  Limit megabytes_;
  uint64_t files_spent_ = 0;
  uint64_t bytes_spent_ = 0;
};

// The extension by which a name is an archive's, such as ".tar.gz", or empty.
std::string archive_extension(const std::string& name);

// What operating systems, editors and version control leave about.
bool is_litter(const std::string& name);

// The entries, with a path through litter cut short to the folder that holds it. Each entry is
// paid for from `quota`, and so is its size unless the format can skip it without unpacking.
std::vector<FileEntry> list_archive(const fs::path& archive, Quota& quota);

struct Extraction {
  fs::path target;
  uint64_t bytes = 0;  // As listed. No more than this is written.
};

// Writes entries, by position, as regular files. The names in the archive play no part, so
// nothing lands anywhere else. Returns the cause for each that could not be read.
std::map<size_t, std::string> extract_entries(const fs::path& archive,
                                              const std::map<size_t, Extraction>& wanted);

}  // namespace grader::course
