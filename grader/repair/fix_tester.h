#pragma once

#include <functional>

#include "grader/repair/confirmation.h"
#include "grader/repair/screening.h"

namespace grader::repair {

// The lines that the changes touch, in the text before them or after.
std::vector<int> lines_touched(const std::vector<source::LineChange>& changes, bool after);

// Turns edited sources that passed screening into a result's fixes. A case that refutes one joins
// the screening cases.
class FixTester {
 public:
  using Edits = std::vector<const source::Edit*>;

  // The references must outlive it.
  FixTester(search::Executor& executor, const Editable& program, const RepairPlan& plan,
            const PriorRuns& prior, ScreeningSet& cases, RepairResult& result,
            std::function<void()> on_first_fix);

  // Adds a fix, or else gives the case that it fails, if there is one to screen on. Throws
  // OutOfTime.
  const Case* try_text(const std::string& edited, const Edits& edits, bool silences);
  // The same, but first without the changes that the screening cases do not need.
  const Case* try_trimmed(const std::string& whole, const Edits& edits, bool silences,
                          const QuickRun& run_whole);

  // The line of `lead`, if in the ordinary build it mends most failures and breaks no pass.
  std::optional<SuspectLine> line_that_mends_most(const Baseline& baseline, const Screened& lead);

 private:
  const Case* add_failing_case(Case test);

  search::Executor& executor_;
  const Editable& program_;
  const RepairPlan& plan_;
  ScreeningSet& cases_;
  RepairResult& result_;
  const std::function<void()> on_first_fix_;
  const std::string text_;
  const search::Budget confirming_ = plan_.for_confirming();
  Confirmer confirmer_;
};

}  // namespace grader::repair
