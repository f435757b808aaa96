#include "grader/jobs/program_job.h"

#include <algorithm>
#include <array>
#include <utility>

#include "grader/base/error.h"
#include "grader/program/program_files.h"
#include "grader/report/wording.h"

namespace grader::jobs {
namespace {

constexpr const char* kSanitizerFault = "sanitizer-fault";
// Of the time, where a pass is searched again under the sanitizers.
constexpr double kShareForSanitizers = 0.25;

bool has_note(const check::Findings& findings, const char* id) {
  return std::ranges::count(findings.notes, id, &Note::id) > 0;
}

// Passes on only the progress, since a time-out under the sanitizers is no finding.
class ProgressOnly : public check::Listener {
 public:
  explicit ProgressOnly(check::Listener& listener) : listener_(listener) {}
  void on_progress(const search::Progress& progress) override { listener_.on_progress(progress); }

 private:
  check::Listener& listener_;
};

// Nothing if the language has no sanitizers, or this machine lacks their libraries.
std::optional<program::Build> sanitized_build(const check::Subject& subject) {
  try {
    std::optional<program::Build> build = subject.toolchain.build_sanitized(subject.build.source);
    return build && build->program != nullptr ? build : std::nullopt;
  } catch (const HarnessError&) {
    return std::nullopt;
  }
}

}  // namespace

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
  if (plan.search.jobs > 1 && !answering_)
    answering_.emplace([this] { problem_->prepare_answers(); });
  check::Subject subject = compile();
  workspace_.seek_fix(subject, plan);
  return subject;
}

check::Findings ProgramJob::find_failures(const check::Subject& subject, check::CheckPlan plan) {
  const ProblemInfo& info = problem_->info();
  const auto dialect = subject.toolchain.dialect_of(subject.build.source);
  if (info.has_reference || !info.inputs_guessed || subject.build.sanitized ||
      (dialect != source::Dialect::kC && dialect != source::Dialect::kCpp))
    return check::find_failures(subject, plan, *this);
  if (plan.search.search_seconds) *plan.search.search_seconds *= 1 - kShareForSanitizers;
  plan.search.runs_of_grace *= 1 - kShareForSanitizers;
  return with_sanitizers(subject, plan, check::find_failures(subject, plan, *this));
}

check::Findings ProgramJob::with_sanitizers(const check::Subject& subject, check::CheckPlan plan,
                                            check::Findings ordinary) {
  const uint64_t stored = ordinary.samples.run + ordinary.replayed.size();
  if (judge::is_failure(ordinary.verdict) || ordinary.interrupted || ordinary.cases_run <= stored)
    return ordinary;
  std::optional<program::Build> build = sanitized_build(subject);
  if (!build) return ordinary;
  if (plan.search.search_seconds) {
    *plan.search.search_seconds *= kShareForSanitizers / (1 - kShareForSanitizers);
    // Its time limit is three times as long.
    plan.search.runs_of_grace *= kShareForSanitizers / (1 - kShareForSanitizers) / 3;
  }
  // So short a search may not reach the limits by itself.
  if (ordinary.slowest) {
    plan.search.suite.insert(plan.search.suite.begin() + plan.search.required_cases.value_or(0),
                             suite_of({ordinary.slowest->test}).front());
  }
  plan.repair.seeks_fix = false;
  const sandbox::Limits ample = program::sanitizer_limits(ordinary.limits);
  ProgressOnly listener(*this);
  check::Findings found = check::find_failures(
      {subject.problem, subject.toolchain, std::move(*build), {ample.cpu_seconds, ample.memory_mb}},
      plan, listener);
  std::erase_if(found.counterexamples, [](const explain::Counterexample& failure) {
    return failure.judgement.verdict != judge::Verdict::kRE;
  });
  if (found.counterexamples.empty()) {
    ordinary.interrupted = found.interrupted;
    ordinary.notes.push_back(
        {"sanitizers-clean", phrase("The sanitizers found no fault in {}.",
                                    report::counted(found.distinct_inputs, phrase("input")))});
    return ordinary;
  }
  found.verdict = judge::Verdict::kRE;
  found.notes.insert(
      found.notes.begin(),
      {kSanitizerFault,
       phrase("The ordinary build ran without a crash, but the sanitizers "
              "(--sanitize) find a fault. After one, a program may print anything.")});
  return found;
}

ExitStatus ProgramJob::finish(const check::Findings& findings, ProgramReport::Kind kind,
                              std::vector<Replay> replays) const {
  report::ReportStyle style = style_;
  if (has_note(findings, kSanitizerFault)) style.check_command.emplace_back("--sanitize");
  events_.send(ProgramReport{kind, findings, style, std::move(replays)});
  if (!style_.out.empty()) {
    report::write_report_files(findings, style, style_.out);
    workspace_.remark(phrase("Wrote {}", (style_.out / "index.html").string()));
  }
  if (findings.interrupted) return ExitStatus::kInterrupted;
  if (findings.verdict == judge::Verdict::kUnchecked) {
    // A search with no reference was never meant to check outputs.
    const bool as_asked = !findings.problem.has_reference &&
                          findings.cases_run > findings.replayed.size() &&
                          !has_note(findings, kSeveralAnswers);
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

void ProgramJob::on_first_fix(const check::Findings& findings) {
  events_.send(ProgramReport{ProgramReport::Kind::kFirstFix, findings, style_});
}

}  // namespace grader::jobs
