#include "grader/jobs/program_job.h"

#include <array>
#include <utility>

#include "grader/program/program_files.h"

namespace grader::jobs {

ProgramJob::ProgramJob(Choices choices, fs::path file, const Events& events)
    : workspace_(std::move(choices), events),
      events_(events),
      file_(std::move(file)),
      problem_(workspace_.choose_problem(file_)),
      style_{.locale = workspace_.locale(),
             .check_command = workspace_.command("check", file_, workspace_.problem_name(file_)),
             .out = workspace_.choices().out,
             .for_judges = true} {
  workspace_.warn_of_missing_isolation();
}

check::Subject ProgramJob::compile() {
  stage_.reset();
  events_.send(Phase{"compiling"});
  const program::Toolchain& toolchain = workspace_.toolchain();
  program::Source source = program::program_on_disk(file_, toolchain);
  source.language = workspace_.choices().language;
  source.rules = problem_->info().build_rules;
  return {*problem_, toolchain, toolchain.build(source), workspace_.choices().limits};
}

check::Subject ProgramJob::compile(check::CheckPlan& plan) {
  check::Subject subject = compile();
  workspace_.seek_fix(subject, plan);
  return subject;
}

ExitStatus ProgramJob::finish(const check::Findings& findings, ProgramReport::Kind kind,
                              std::vector<Replay> replays) const {
  events_.send(ProgramReport{kind, findings, style_, std::move(replays)});
  if (!style_.out.empty()) {
    report::write_report_files(findings, style_, style_.out);
    workspace_.remark(phrase("Wrote {}", (style_.out / "index.html").string()));
  }
  if (findings.interrupted) return ExitStatus::kInterrupted;
  if (findings.verdict == judge::Verdict::kUnchecked) {
    // A search with no reference was never meant to check outputs.
    const bool as_asked =
        !findings.problem.has_reference && findings.cases_run > findings.replayed.size();
    return as_asked ? ExitStatus::kPassed : ExitStatus::kHarness;
  }
  return findings.verdict == judge::Verdict::kAC ? ExitStatus::kPassed : ExitStatus::kFailed;
}

void ProgramJob::on_progress(const search::Progress& progress) {
  constexpr std::array kStages{"suite", "search", "diagnosing", "minimising", "fixing"};
  if (std::exchange(stage_, progress.stage) != progress.stage)
    events_.send(Phase{kStages.at(static_cast<size_t>(progress.stage))});
  events_.send(ProgramProgress{problem_->info(), progress, style_.locale});
}

void ProgramJob::on_counterexample(const explain::Counterexample& found) {
  events_.send(FirstCounterexample{problem_->info(), found, style_.locale});
}

void ProgramJob::on_explained(const check::Findings& findings) {
  events_.send(ProgramReport{ProgramReport::Kind::kBeforeFix, findings, style_});
}

}  // namespace grader::jobs
