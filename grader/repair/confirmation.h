#pragma once

#include <optional>
#include <unordered_set>

#include "grader/repair/editable.h"
#include "grader/repair/plan.h"
#include "grader/repair/prior_runs.h"

namespace grader::repair {

// Decides whether an edited source may be shown as a fix. Only the ordinary build has a say.
class Confirmer {
 public:
  struct Outcome {
    bool confirmed = false;
    // A case that it fails, made small if that was cheap. Nothing if it failed in another way.
    std::optional<Case> counterexample;
    uint64_t cases_passed = 0;
    bool searched = false;
  };

  // The arguments must outlive it. `executor` is the original program's, and hears of each run.
  Confirmer(search::Executor& executor, const Editable& program, const RepairPlan& plan,
            const PriorRuns& prior, const ScreeningSet& screening, const search::Budget& budget);

  // Runs every case so far, and a new search that is aimed at `lines` of `text` and is `effort`
  // times as long as the plan's. Throws OutOfTime.
  Outcome confirm(const std::string& text, const std::vector<int>& lines, double effort);

 private:
  search::Executor executor_for(judge::Runner& edited);
  void count_run();
  std::vector<Case> failing_cases() const;
  std::optional<judge::Trial> run(judge::Runner& edited, const Suite& cases,
                                  bool extremes_afresh = false);
  std::optional<judge::Trial> repeat_counterexamples(judge::Runner& edited) const;
  std::optional<judge::Trial> search_anew(judge::Runner& edited, const std::vector<int>& lines,
                                          double effort);
  std::optional<judge::Trial> run_search(judge::Runner& edited, const search::SearchPlan& plan);
  Case minimised(judge::Runner& edited, const judge::Trial& failure);

  search::Executor& executor_;
  const Editable& program_;
  const RepairPlan& plan_;
  const PriorRuns& prior_;
  const ScreeningSet& screening_;
  const search::Budget& budget_;
  const Suite logged_;
  uint64_t searches_ = 0;
  // The hashes of the inputs that the present source has passed.
  std::unordered_set<size_t> passed_;
  bool searched_ = false;
};

}  // namespace grader::repair
