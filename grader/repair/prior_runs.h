#pragma once

#include <deque>
#include <vector>

#include "grader/search/run_log.h"

namespace grader::repair {

// What was run on the user's program before the fix search.
struct PriorRuns {
  // The reported counterexamples' inputs.
  std::vector<std::string> counterexamples;
  // They are all time-outs. Otherwise none of them is, and a fix need not mend those.
  bool is_too_slow = false;
  // If the sanitizers complained on the first, a fix must satisfy them there.
  std::string sanitizer_report;
  // With those passing cases of the search that were the slowest and the largest.
  Suite suite;
  Suite passed_before;
  // A counterexample has also passed, and was no time-out.
  bool is_flaky = false;
  uint64_t first_failure_at = 0;
  // The longest that a counterexample took, unless it passed a limit.
  double failure_seconds = 0;
};

// The few and short cases that edits are screened on. They are only ever added to.
struct ScreeningSet {
  struct Entry {
    Case test;  // With its answer.
    // It has shown a failure on an ordinary build.
    bool failing = false;
    // It is a counterexample in the report. Those come first.
    bool reported = false;
  };

  std::deque<Entry> entries;
  // More than any of them should take, even without optimisation.
  double ample_seconds = 1;
};

// With what the log knows of it, such as its stored answer.
Case logged_case(const search::RunLog& log, const std::string& input);

// The counterexamples, some more failures and a spread of passes; none without an answer.
std::deque<ScreeningSet::Entry> screening_entries(const Problem& problem, const search::RunLog& log,
                                                  const PriorRuns& prior);

// The failures, the search's cases, and the smallest of those made while minimising.
Suite logged_cases(const search::RunLog& log);

}  // namespace grader::repair
