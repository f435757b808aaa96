#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

namespace grader::course {

// All that a results folder has been given, kept in its hand-ins/ so that later runs add to it.
struct KeptWork {
  std::vector<HandIn> history;
  uint64_t run = 0;  // As in HandIn::seen.
  // The bytes of the last --roster and --teams.
  std::string roster;
  std::string teams;
  // The text of a results.json that was written without keeping any work.
  std::string old_results;

  // Throws UsageError if the list is damaged or of a newer format.
  static KeptWork load(const fs::path& results);
  // Copies the files that `results` lacks, and removes those that it no longer needs.
  void save(const fs::path& results) const;
  // For a merge. Shards that kept no work leave none, so that the merged results stand for it.
  void save_unless_old(const fs::path& results) const;

  // The history, in which work whose copies are damaged has Status::kJudgeError.
  std::vector<HandIn> checked_history() const;

  // The name of someone whose hand-in `other` has neither as it is nor in a later state. Empty if
  // there is nobody.
  std::string lacked_by(const KeptWork& other) const;
};

}  // namespace grader::course
