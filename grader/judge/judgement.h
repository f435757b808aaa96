#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/phrase.h"
#include "grader/problem/problem.h"

namespace grader::judge {

// kUnchecked: the program ended normally, but there was no answer to compare its output with.
enum class Verdict { kAC, kUnchecked, kWA, kTLE, kMLE, kOLE, kRE, kCE };

// "AC", "WA" and so on.
std::string_view verdict_code(Verdict verdict);
std::optional<Verdict> verdict_from_code(std::string_view code);

// As a package's grader knows it: AC, WA, TLE or RTE.
std::string_view package_verdict(Verdict verdict);

inline bool is_failure(Verdict verdict) { return verdict > Verdict::kUnchecked; }

// Whether the run passed a limit of time, memory or output. Such runs are too costly to repeat
// often.
bool is_overrun(Verdict verdict);

// How a program did on one case.
struct Judgement {
  Verdict verdict = Verdict::kAC;
  // Nothing if the reference could not answer; then only a crash or a limit fails the case.
  std::optional<std::string> expected;
  std::string output;
  std::string errors;
  // Tells failures with one verdict apart: the checker's kind, a signal, an exception's type.
  std::string kind;
  // The checker's reason, the signal's name, the traceback's end, or the limit that was passed.
  Phrase reason;
  // See Ruling::judges_message.
  std::string judges_message;
  double credit = 1;
  double cpu_seconds = 0;
  int64_t peak_memory_kb = 0;
  // From a fresh process, so that it can be shown and its measurements quoted.
  bool fresh = false;
  // It failed in one fresh process and passed in another. This is the failing run.
  bool flaky = false;
  std::vector<Note> notes;
  // On an interactive problem, it takes the place of `expected` and `output`; see
  // sandbox::Transcript. It may be empty unless the run failed afresh.
  std::optional<std::string> conversation;

  bool passed() const { return verdict == Verdict::kAC; }
  bool failed() const { return is_failure(verdict); }
};

struct Trial {
  Case test;
  Judgement judgement;
};

}  // namespace grader::judge
