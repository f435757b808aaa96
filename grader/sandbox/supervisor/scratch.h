#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/descriptor.h"

namespace grader::sandbox {

// A program's working folder, under $TMPDIR, removed on destruction. Nothing in it is trusted.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }

  void fill(const std::map<std::string, std::string>& files);
  // Whether the program has added too many entries, or with `other_bytes` more than `most_bytes`.
  bool overfull(int64_t most_bytes, int64_t other_bytes = 0) const;
  // Whether the program has added anything.
  bool grown() const;
  // Whether the disk has next to no blocks or inodes left.
  bool disk_full() const;
  // Whether a file of this size can be made, which a quota may prevent too.
  bool has_room(int64_t bytes) const;
  std::map<std::string, std::string> collect(const std::vector<std::string>& names) const;
  void copy_to(const std::filesystem::path& folder) const;
  void clear();

 private:
  struct Room {
    int64_t bytes = 0;
    int64_t entries = 0;
  };

  static bool fits(int folder, int depth, Room& room);

  std::filesystem::path path_;
  Descriptor folder_;
  Room given_;
};

}  // namespace grader::sandbox
