#pragma once

#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

#include "grader/judge/judgement.h"
#include "grader/problem/features.h"

namespace grader::search {

// What is remembered of one run.
struct LoggedRun {
  // Nothing if the log had no room for it, unless it is the smallest that fails in its way.
  std::optional<Case> test;
  judge::Verdict verdict = judge::Verdict::kAC;
  std::string kind;
  // The middle of a long output is left out.
  std::string output;
  size_t output_hash = 0;  // Of all of it, trimmed.
  Size size;               // Of failures only.
  size_t looseness = 0;    // Likewise, and by its input alone.
  // From the suite or the search, so not chosen for being like a failure.
  bool searched = false;
  // It ran out of a shortened time limit, and might have passed under the full one.
  bool cut_short = false;
  // The validator or the reference refused the input, so the program was not run.
  bool refused = false;
  // Filled in on demand by RunLog::features.
  mutable std::optional<Features> features;

  bool failed() const { return judge::is_failure(verdict); }
  bool has_whole_output() const;
};

// A run that is in no log.
LoggedRun logged_run_of(const Case& test, const judge::Judgement& judgement);

// The runs of one program, in an order that does not depend on the number of workers. Runs
// never move, so pointers to them stay good.
class RunLog {
 public:
  explicit RunLog(const Problem& problem) : problem_(problem) {}

  const std::deque<LoggedRun>& runs() const { return runs_; }
  const LoggedRun* find(const std::string& input) const;

  // Replaces any earlier run of that input.
  LoggedRun& record(const Case& test, const judge::Judgement& judgement);
  // Notes that a candidate is invalid, so that it is not tried again.
  void record_invalid(const std::string& input);

  // The problem must have a feature extractor, and the run its case.
  const Features& features(const LoggedRun& run) const;

 private:
  LoggedRun& slot_for(const std::string& input);
  void keep_if_smallest(LoggedRun& run, const Case& test);

  const Problem& problem_;
  size_t room_ = 32 << 20;  // In bytes, for cases.
  std::deque<LoggedRun> runs_;
  std::unordered_map<size_t, LoggedRun*> by_hash_;
  std::map<std::pair<judge::Verdict, std::string>, LoggedRun*> smallest_long_failures_;
};

}  // namespace grader::search
