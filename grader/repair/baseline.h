#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "grader/repair/editable.h"
#include "grader/repair/fix.h"
#include "grader/repair/plan.h"
#include "grader/repair/prior_runs.h"

namespace grader::repair {

// How a source does on the screening cases before any further edit.
class Baseline {
 public:
  struct Run {
    const Case* test = nullptr;
    judge::Verdict verdict = judge::Verdict::kAC;
    std::string output;
    double seconds = 0;
    // Nothing if the run was not traced.
    std::optional<std::set<int>> lines_not_run;
    bool reported = false;
  };

  // The arguments must outlive it. It runs nothing yet.
  Baseline(const Editable& program, const ScreeningSet& cases, const source::Outline& outline)
      : program_(program), cases_(cases), outline_(outline) {}

  // Runs the cases that it has not yet met. It passes over those that one step of the plan has no
  // time for.
  void update(int jobs, const RepairPlan& plan);

  // The first failure is the target, which a fix of one edit must mend.
  const std::vector<Run>& failures() const { return failures_; }
  const std::vector<Run>& passes() const { return passes_; }

  // Enough for an edit that mends the case.
  double seconds_for(const Run& run, const source::Edit& edit) const;

  // A schema stands in for the ordinary build only if it too fails.
  bool allows_schemas() const { return allows_schemas_; }

  // How far an edit with the same line numbers strays from this source, from 0 to 2: the share of
  // the passes in which it runs other lines, and 1 if it leaves a line dead. A true fix seldom
  // does.
  double straying_of(const Baseline& edited) const;

  // A line that every traced failure runs and no traced pass does.
  std::optional<SuspectLine> line_of_failures_only() const;

 private:
  void build();
  Run run(const Case& test, bool traced) const;

  const Editable& program_;
  const ScreeningSet& cases_;
  const source::Outline& outline_;

  bool allows_schemas_ = true;
  QuickRun run_;
  std::shared_ptr<judge::Runner> traceable_;  // For Python.
  size_t cases_met_ = 0;
  std::vector<Run> failures_;
  std::vector<Run> passes_;
  double usual_seconds_ = 0.005;  // Of a pass; a guess if there is none.
};

}  // namespace grader::repair
