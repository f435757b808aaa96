#pragma once

#include <memory>
#include <stdexcept>

#include "grader/base/files.h"

struct archive;
struct archive_entry;

namespace grader::packages {

// An archive is damaged or encrypted. The message does not name it.
class UnreadableArchive : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Goes through a zip, tar, 7z or rar file. Every call may throw UnreadableArchive.
class ArchiveReader {
 public:
  explicit ArchiveReader(const fs::path& file);

  // Null at the end.
  archive_entry* next();
  // Of the current entry. Past `most` bytes, the error says that it holds `too_much`.
  std::string content(uint64_t most, const std::string& too_much);
  // Only a zip's entries can be skipped without unpacking them.
  bool is_zip() const;

 private:
  [[noreturn]] void fail() const;

  std::unique_ptr<archive, int (*)(archive*)> handle_;
  archive_entry* entry_ = nullptr;
};

}  // namespace grader::packages
