#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "grader/repair/edit_batch.h"
#include "grader/repair/evidence.h"
#include "grader/repair/fix.h"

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
  Baseline(const Builder& builder, const ScreeningSet& cases, const source::Outline& outline)
      : builder_(builder), cases_(cases), outline_(outline) {}

  // Runs the cases that it has not yet met. It passes over those that `seconds` leave no time for.
  void update(int jobs, double seconds);

  // The first failure is the target, which a fix of one edit must mend.
  const std::vector<Run>& failures() const { return failures_; }
  const std::vector<Run>& passes() const { return passes_; }

  // Enough for an edit that mends the case.
  double seconds_for(const Run& run, const source::Edit& edit) const;

  // A schema stands in for the ordinary build only if it too fails.
  bool allows_schemas() const { return allows_schemas_; }
  // Builds edits that fit one schema.
  EditBatch build_together(const std::vector<const source::Edit*>& edits) const;

  // A line that every traced failure runs and no traced pass does.
  std::optional<SuspectLine> line_of_failures_only() const;

 private:
  void build();
  Run run(const Case& test, bool traced) const;

  const Builder& builder_;
  const ScreeningSet& cases_;
  const source::Outline& outline_;
  const source::Schema unedited_{outline_, {}};

  bool allows_schemas_ = true;
  std::shared_ptr<judge::Judge> runner_;
  std::shared_ptr<judge::Judge> traceable_;  // For Python.
  size_t cases_met_ = 0;
  std::vector<Run> failures_;
  std::vector<Run> passes_;
  double usual_seconds_ = 0.005;  // Of a pass; a guess if there is none.
};

}  // namespace grader::repair
