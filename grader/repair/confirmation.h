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
    // Time ran out first. It has passed the failing cases, and failed none.
    bool unfinished = false;
    // An input on which it runs out of time, as the original does.
    std::optional<std::string> still_slow_on;
  };

  // What an edited source must stand up to.
  struct Demands {
    // The new search is aimed at these, and is `effort` times as long as the plan's.
    std::vector<int> lines;
    double effort = 1;
    // As in source::Edit. If the limits are unknown, it must hold up to the usual ones.
    bool fits_limits = false;
    // It changes more than text, and so could bring undefined behaviour.
    bool changes_code = true;
  };

  // The arguments must outlive it. `executor` is the original program's, and hears of each run.
  Confirmer(search::Executor& executor, const Editable& program, const RepairPlan& plan,
            const PriorRuns& prior, const ScreeningSet& screening, const search::Budget& budget);

  // Runs every case so far, and a new search. Throws OutOfTime if it learns nothing in time.
  Outcome confirm(const std::string& text, const Demands& demands);

  // Whether the sanitizers' fault in the original is still there, however the output has changed.
  bool hides_fault(const std::string& text);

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
  std::optional<judge::Trial> first_failure(judge::Runner& edited, const Demands& demands);
  judge::SanitizedRun inspected(judge::Runner& runner, const Case& test, judge::Fill fill);
  bool has_other_unset_variable(const ScreeningSet::Entry& entry);
  bool adds_sanitizer_fault(judge::Runner& edited);
  std::optional<Case> failure_without_doubtful_rules(judge::Runner& edited);
  bool fails_beyond_limits(judge::Runner& edited);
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
  bool mends_failures_ = false;
  bool sanitizers_refuted_ = false;
};

}  // namespace grader::repair
