#pragma once

#include <vector>

#include "grader/cli/grade_problems.h"
#include "grader/course/intake/download.h"
#include "grader/course/intake/roster.h"
#include "grader/course/store/kept_work.h"

namespace grader::cli {

// What the command line says of who is to be graded.
struct IntakeChoices {
  course::Download download;
  fs::path roster;
  fs::path teams;
  bool drop_missing = false;
};

// The class of a results folder: what this run is given, added to what earlier runs were.
class ClassIntake {
 public:
  // Reads what `out` keeps, the roster and the teams. It writes nothing.
  ClassIntake(IntakeChoices choices, const fs::path& out);

  const course::Roster& roster() const { return roster_; }
  bool roster_is_given() const { return !choices_.roster.empty(); }
  const course::ClassResults& old_results() const { return old_results_; }
  const course::KeptWork& kept() const { return kept_; }

  // The whole class in order. New files are unpacked in the folder's work(). Call it once.
  std::vector<course::HandIn> gather(AssignedProblems& problems,
                                     const course::DownloadLimits& limits,
                                     const course::ClassFolder& folder);

 private:
  std::string anonymous_name() const;

  IntakeChoices choices_;
  course::KeptWork kept_;
  course::ClassResults old_results_;
  course::Roster roster_;
};

}  // namespace grader::cli
