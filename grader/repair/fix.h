#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/source/patch.h"

namespace grader::repair {

inline constexpr const char* kFixOutOfTimeNote = "fix-out-of-time";

// Edits with which the ordinary build passed every case that was tried.
struct Fix {
  std::vector<source::LineChange> changes;
  // Those of the user's file that it changes or inserts at, ascending.
  std::vector<int> lines;
  // One source::kind_id for each edit.
  std::vector<std::string> kinds;
  // In the bytes of the user's file, so maybe not UTF-8.
  std::string patch;
  uint64_t cases_passed = 0;
  // Whether new inputs were among them. A problem with only stored cases has none to offer.
  bool searched = false;
  // With these edits the program still runs out of time on some input, as it did before.
  bool still_slow = false;
};

// With no fix: a line that the evidence points at.
struct SuspectLine {
  enum class Reason {
    kEditMendsMost,    // An edit of it mends `failures` of `of`, and breaks no passing case.
    kOnlyFailuresRun,  // All `failures` that were traced run it, and none of `of` passing cases.
  };

  Reason reason = Reason::kEditMendsMost;
  int line = 0;
  int failures = 0;
  int of = 0;
  // That edit, if there is one.
  std::vector<source::LineChange> changes;
};

struct RepairResult {
  // Best first. Each is enough by itself.
  std::vector<Fix> fixes;
  // With none of those: one that had failed no case when the time for testing it ran out.
  std::optional<Fix> unfinished_fix;
  std::optional<SuspectLine> suspect;
  // 0 if there was no fix search.
  uint64_t edits_tried = 0;
  // From its start until the first fix was confirmed, or else to its end.
  double fix_seconds = 0;
  // The decoded source that the lines refer to; empty if none is referred to.
  std::string source_text;
  // The file that that is, unless it is the program's own.
  std::string source_file;
};

}  // namespace grader::repair
