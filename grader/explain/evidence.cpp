#include "grader/explain/evidence.h"

#include "grader/base/text.h"

namespace grader::explain {

CauseEvidence gather_evidence(search::Executor& executor, WrongAnswer own) {
  constexpr size_t kMostOfEach = 16;
  search::Budget budget(kMostOfEach, 2);
  CauseEvidence evidence{executor.problem(), {std::move(own)}};
  for (const search::LoggedRun& run : executor.log().runs()) {
    if (run.verdict != judge::Verdict::kAC) continue;
    for (const std::string_view token : split_tokens(run.output))
      evidence.largest_passed = std::max(evidence.largest_passed, parse_integer(token).value_or(0));
  }
  // The minimiser's inputs are all alike, so they only make up the number.
  for (const bool searched : {true, false}) {
    for (const search::LoggedRun& run : executor.log().runs()) {
      if (!run.test || run.searched != searched) continue;
      if (run.verdict == judge::Verdict::kAC && evidence.passes.size() < kMostOfEach)
        evidence.passes.push_back(&run);
      if (run.verdict != judge::Verdict::kWA || evidence.wrong.size() == kMostOfEach ||
          run.test->input == evidence.own().test.input || budget.spent())
        continue;
      if (run.has_whole_output()) {
        if (std::optional<std::string> answer = evidence.problem.answer_to(*run.test))
          evidence.wrong.push_back({*run.test, std::move(*answer), run.output});
        continue;
      }
      budget.take(1);
      judge::Judgement again = executor.runner().screen(*run.test, 1);
      executor.count_run();
      if (again.verdict == judge::Verdict::kWA && again.expected)
        evidence.wrong.push_back({*run.test, std::move(*again.expected), std::move(again.output)});
    }
  }
  return evidence;
}

}  // namespace grader::explain
