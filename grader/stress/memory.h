#pragma once

#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/check/findings.h"

namespace grader::stress {

// The counterexamples that stress has found for one problem and folder, kept outside the folder.
// Several processes may share it. docs/formats.md gives the format. Every call throws UsageError
// if the place is unusable or of a newer format.
class StressMemory {
 public:
  // `problem_key` differs between problems that do not take the same inputs.
  StressMemory(const fs::path& program, const std::string& problem_key);

  // Those that are still valid inputs, the latest first.
  std::vector<Case> recall(const Problem& problem) const;
  // Adds the counterexamples, and drops the oldest beyond a fixed number.
  void remember(const check::Findings& findings) const;
  void forget() const;

 private:
  std::vector<fs::path> inputs_latest_first() const;

  fs::path folder_;
};

// A seed that differs from run to run and is short enough to type.
uint64_t fresh_seed();

}  // namespace grader::stress
