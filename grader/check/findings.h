#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/suite.h"
#include "grader/problem/illustrator.h"
#include "grader/problem/mistakes.h"
#include "grader/sandbox/run.h"

namespace grader {

enum class Minimality {
  kProven,  // Every input of smaller size was judged and does not fail this way.
  kLocal,   // No simplification helps.
  kBudget,  // Minimising stopped early or was not possible.
};

// A valid input on which the program was seen to fail in a fresh process.
struct Counterexample {
  std::string input;
  Judgement judgement;
  int64_t size = 0;
  Minimality minimal = Minimality::kBudget;
  // The name of the case that first showed this failure.
  std::string first_seen_in;
  // The ids of the diagnosed mistakes that show here.
  std::vector<std::string> mistakes;
  // With no diagnosis: what the inputs that fail this way have in common, each a whole clause.
  std::vector<Phrase> shared_traits;
  std::vector<Replay> replays;
  std::string sanitizer_report;
};

// A known mistake whose model predicted the program's outputs.
struct Diagnosis {
  Mistake mistake;
  // The model agreed on all of this many inputs, and this mistake explains that many failures.
  int inputs_predicted = 0;
  int failures_explained = 0;
};

// Everything that was learnt about one program.
struct Findings {
  ProblemInfo problem;
  std::string submission;
  std::string language;
  Limits limits;
  uint64_t seed = 0;

  Verdict verdict = Verdict::kAC;
  std::string message;  // The compiler's, for CE.

  // The suite and the search; minimising and diagnosing count in `other_runs`.
  uint64_t cases_run = 0;
  uint64_t other_runs = 0;
  // Those of `cases_run` whose output had no answer to be compared with.
  uint64_t unchecked = 0;
  // The value of `cases_run` at the first failure, or 0.
  uint64_t first_failure_at = 0;
  Tally samples;
  Tally suite;  // Without the samples.
  // Every input up to this size was judged; 0 if none such.
  int64_t covered_size = 0;
  double seconds = 0;
  bool interrupted = false;

  // The passing case that took longest, and the highest memory use, from fresh runs.
  std::optional<Trial> slowest;
  int64_t peak_memory_kb = 0;

  // One for each of HuntPlan::replay, in order.
  std::vector<Trial> replayed;
  // Distinct failures, smallest first.
  std::vector<Counterexample> counterexamples;
  std::vector<Diagnosis> diagnoses;
  // Whether the program's failures were compared with a catalogue of known mistakes.
  bool catalogue_consulted = false;
  // Plain causes (no output, always the same output, flaky), and remarks from the build and runs.
  std::vector<Note> notes;
};

}  // namespace grader
