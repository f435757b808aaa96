#pragma once

#include <memory>
#include <optional>

#include "grader/base/background.h"
#include "grader/jobs/workspace.h"

namespace grader::jobs {

// What check, shrink and stress share: one program, its problem, and the telling of what is found.
class ProgramJob : public check::Listener {
 public:
  ProgramJob(Choices choices, fs::path file, const Events& events);

  const Workspace& workspace() const { return workspace_; }
  const Problem& problem() const { return *problem_; }
  report::ReportStyle& style() { return style_; }

  // Builds the file as it is now.
  check::Subject compile();
  // The same, and adds the search for a fix to the plan, as the choices say.
  check::Subject compile(check::CheckPlan& plan);

  // With no reference, a pass says only that nothing crashed. So a C or C++ program is then
  // searched briefly under the sanitizers, within the same budget.
  check::Findings find_failures(const check::Subject& subject, check::CheckPlan plan);

  // Sends the report, and writes its files if the choices name a folder.
  ExitStatus finish(const check::Findings& findings,
                    ProgramReport::Kind kind = ProgramReport::Kind::kWhole,
                    std::vector<Replay> replays = {}) const;

  void on_progress(const search::Progress& progress) override;
  void on_counterexample(const explain::Counterexample& found) override;
  void on_explained(const check::Findings& findings) override;
  void on_first_fix(const check::Findings& findings) override;

 private:
  // A fault that they find takes the place of `ordinary`.
  check::Findings with_sanitizers(const check::Subject& subject, check::CheckPlan plan,
                                  check::Findings ordinary);

  Workspace workspace_;
  const Events& events_;
  fs::path file_;
  std::unique_ptr<Problem> problem_;
  report::ReportStyle style_;
  std::optional<search::Progress::Stage> stage_;
  // Compiles the reference beside the program.
  std::optional<Background> answering_;
};

}  // namespace grader::jobs
