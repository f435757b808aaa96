#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/course/intake/class_layout.h"
#include "grader/course/settings.h"

namespace grader::course {

// Copies each student's sources into a folder of their own under `work`, opening their archives
// on the way. A student who passes a limit is refused alone.
class Unpacker {
 public:
  Unpacker(const FileKinds& kinds, const DownloadLimits& limits, fs::path work)
      : kinds_(kinds), limits_(limits), work_(std::move(work)) {}

  // `archive` holds the entries, or is empty if they are on disk. Throws OverLimit if what is
  // worth copying of them all is beyond `whole`.
  void add(const std::vector<OwnedEntry>& entries, const fs::path& archive, Quota whole);

  std::vector<HandIn> finish();

 private:
  struct Desk {
    HandIn hand_in;
    Quota quota;
    // The paths in use: true for a file, false for a folder.
    std::map<fs::path, bool> places;
    bool undated = false;  // One of the files has an impossible date, and may be the newest.
  };

  struct Arrival {
    Desk* desk = nullptr;
    OwnedEntry owned;
  };

  Desk& desk_of(const OwnedEntry& owned);
  static void admit(Desk& desk, const OwnedEntry& owned);
  bool is_worth_copying(const HandedFile& file, uint64_t bytes) const;
  static fs::path place_for(Desk& desk, const fs::path& name);
  void copy_in(const std::vector<Arrival>& arrivals, const fs::path& archive) const;
  void open_archive(Desk& desk, const HandedFile& archive) const;
  void open_archives(Desk& desk) const;
  void unwrap_code(Desk& desk, HandedFile& file) const;

  const FileKinds& kinds_;
  DownloadLimits limits_;
  fs::path work_;
  std::map<std::pair<std::string, fs::path>, Desk> desks_;  // By the owner and the origin.
};

}  // namespace grader::course
