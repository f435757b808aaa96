#include "grader/explain/plain_cause.h"

#include "grader/base/text.h"

namespace grader::explain {

std::optional<Note> plain_cause(const Problem& problem, const search::RunLog& log) {
  // What an interactive program prints is in the conversation, and not in the log.
  if (problem.interactor() != nullptr) return std::nullopt;
  constexpr int kFewestRuns = 5;
  const search::LoggedRun* first = nullptr;
  int runs = 0;
  int failures = 0;
  for (const search::LoggedRun& run : log.runs()) {
    if (!run.searched) continue;
    if (run.verdict > judge::Verdict::kWA ||
        (first != nullptr && first->output_hash != run.output_hash))
      return std::nullopt;
    first = &run;
    ++runs;
    failures += run.failed();
  }
  if (first == nullptr || runs < kFewestRuns || failures < 2) return std::nullopt;
  if (trim(first->output).empty()) {
    return Note{"no-output", phrase("It printed nothing on any of {} cases.", runs)};
  }
  return Note{"constant-output",
              phrase("It printed the same thing on all {} cases, whatever the input.", runs)};
}

}  // namespace grader::explain
