#pragma once

#include <string>

#include "grader/explain/triage.h"
#include "grader/repair/fix.h"
#include "grader/sandbox/run.h"
#include "grader/search/search.h"

namespace grader::check {

// Everything that was learnt about one program.
struct Findings : search::SearchResult, explain::TriageResult, repair::RepairResult {
  ProblemInfo problem;
  std::string submission;
  std::string language;
  sandbox::Limits limits;
  uint64_t seed = 0;
  Phrase message;  // The compiler's, for CE.
  std::string inferred_description;
  // As in InputRules, if those were inferred.
  std::vector<InputRules::Rule> rules;
  std::vector<std::string> unread;
  std::optional<bool> limits_known;
  // Of the input that `largest_size` is about.
  std::string largest_named_sizes;
  // If the verdict is kUnchecked because several answers may be right: a case that shows it.
  std::optional<judge::Trial> difference;
  // Cases that the teacher has chosen to show to the program's author.
  std::vector<judge::Trial> disclosed;
  // For minimising and diagnosing.
  uint64_t other_runs = 0;
  double seconds = 0;
  bool interrupted = false;
};

// All that is known when there is only a first counterexample.
inline Findings findings_of(const explain::Counterexample& found, const ProblemInfo& problem) {
  return {{.verdict = found.judgement.verdict}, {.counterexamples = {found}}, {}, problem};
}

}  // namespace grader::check
