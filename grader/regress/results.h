#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/error.h"
#include "grader/base/files.h"
#include "grader/check/findings.h"
#include "grader/explain/strength.h"
#include "grader/repair/gap.h"

namespace grader::regress {

// How much of the reference a suite runs.
struct Reach {
  size_t lines = 0;
  std::vector<int> unreached_lines;
  // Those with a condition that was tested, and always went the same way.
  std::vector<int> one_way_lines;
  // The cases that were too long to trace, and so may reach some of what is listed.
  size_t untraced_cases = 0;
};

// One thing that regress verified: a program, a problem's stored cases, or its suite's strength.
struct RegressCheck {
  enum class Status {
    kPassed,
    kFailed,
    kKnown,    // It failed, and is listed as a known failure.
    kSkipped,  // It could not be tried, and that is no surprise.
    kError,    // The harness failed.
  };
  // Since the baseline.
  enum class Change { kNone, kNewlyFailing, kNewlyPassing };

  std::string problem;  // The name of its folder.
  std::string name;     // Such as "accepted/bfs.py".
  fs::path file;        // What to open to fix it, if known.
  int line = 0;         // In that, if known.

  Status status = Status::kPassed;
  std::string message;  // One line.
  std::string details;  // Any number of lines.
  std::string known_reason;
  Change change = Change::kNone;
  std::vector<std::string> warnings;
  double seconds = 0;

  // Of a program that was searched or does not compile.
  std::optional<check::Findings> findings;
  // The mean CPU time for a suite case, of a program that passed them all.
  std::optional<double> case_seconds;
  // On a problem with its own scoring, if every case that counts was run.
  std::optional<double> score;
  std::vector<repair::Gap> gaps;
  std::vector<explain::MistakeCoverage> strength;
  std::optional<Reach> reach;
  // The cases that it added to the stored cases.
  std::vector<fs::path> saved;

  // The words of commands that repeat this check, and that judge its program alone.
  std::vector<std::string> rerun_command;
  std::vector<std::string> check_command;

  std::string id() const { return problem + "/" + name; }
  bool failing() const { return status == Status::kFailed || status == Status::kKnown; }
  bool surprising() const { return status == Status::kFailed || status == Status::kError; }
  void fail(std::string cause) {
    status = Status::kFailed;
    message = std::move(cause);
  }
  // A UsageError is the fault of what was checked, and any other is the harness's.
  void fail(const std::exception& error) {
    fail(error.what());
    if (dynamic_cast<const UsageError*>(&error) == nullptr) status = Status::kError;
  }
};

struct RegressResults {
  uint64_t seed = 0;
  std::vector<RegressCheck> checks;
  double seconds = 0;
  bool interrupted = false;

  size_t count(RegressCheck::Status status) const {
    return std::ranges::count(checks, status, &RegressCheck::status);
  }
};

}  // namespace grader::regress
