#pragma once

#include <vector>

#include "grader/course/intake/class_list.h"
#include "grader/course/intake/download.h"
#include "grader/course/store/kept_work.h"

namespace grader::course {

// What a run is told of who is to be graded.
struct IntakeChoices {
  Download download;
  fs::path roster;
  fs::path teams;
  bool drop_missing = false;
};

// The class of a results folder: what this run is given, added to what earlier runs were.
class ClassIntake {
 public:
  // Reads what `out` keeps, the roster and the teams. It writes nothing.
  ClassIntake(IntakeChoices choices, const fs::path& out);

  const Roster& roster() const { return roster_; }
  const KeptWork& kept() const { return kept_; }

  // The hand-ins that this run is given, unpacked in `work`, which is emptied first.
  std::vector<HandIn> collect(const FileKinds& kinds, const DownloadLimits& limits,
                              const fs::path& work) const;

  // Adds those to the kept ones, and gives the whole class. Call it once.
  ClassList add(std::vector<HandIn> given, const FileKinds& kinds);

 private:
  IntakeChoices choices_;
  KeptWork kept_;
  ClassResults old_results_;
  Roster roster_;
};

}  // namespace grader::course
