#pragma once

#include "grader/oracle/reference.h"

namespace grader::oracle {

// What the jury's accepted programs do on the stored cases.
struct JuryTrial {
  // The first that passes them all, by its place in ProblemSpec::jury.
  std::optional<size_t> soundest;
  // Of any run of those that do and may set the time limit, or of ProblemSpec::also_timed. 0 unless
  // the trial was timed.
  double slowest_seconds = 0;
  // A line for each program that was seen to fail.
  std::string faults;
};

// Unless it is `timed`, it ends with the first program that passes. The result is kept in the
// cache until a program, a case, a checker or a compiler changes. `panel` holds the spec's jury.
JuryTrial try_jury(const ProblemSpec& spec, const std::deque<Reference>& panel,
                   const Checking& checking, const program::Toolchain& toolchain,
                   const program::Interactor* interactor, bool timed);

}  // namespace grader::oracle
