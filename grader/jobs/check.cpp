// check and shrink.

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/jobs/job.h"
#include "grader/jobs/program_job.h"
#include "reference/marble_escape.h"

namespace grader::jobs {
namespace {

bool passes_samples(const Problem& problem, const check::Subject& subject) {
  judge::Judge judge(problem, subject.toolchain, subject.build, subject.limits);
  return std::ranges::all_of(all_cases(problem.suite(kFixedSuiteSeed)), [&](const Case& test) {
    return test.group != kSampleGroup || judge.screen(test, 1).verdict == judge::Verdict::kAC;
  });
}

// The built-in problems read the same input, so a program that was judged as the wrong one fails
// for no fault of its own.
void question_guessed_problem(const Workspace& workspace, const check::Subject& subject) {
  std::vector<std::string> ids = marble::problem_ids();
  if (!workspace.choices().problems.empty() || std::erase(ids, subject.problem.info().id) == 0)
    return;
  std::erase_if(ids, [&](const std::string& id) {
    return !passes_samples(*workspace.open_problem(id), subject);
  });
  if (ids.empty()) return;
  workspace.remark(phrase("It passes every sample of {}. Did you mean --problem {}?",
                          join(ids, " and "), ids.front()));
}

ExitStatus judge_one_input(ProgramJob& job, const std::string& input) {
  const check::Findings findings = check::judge_input(job.compile(), input);
  if (findings.replayed.empty()) return job.finish(findings);
  const Illustrator* illustrator = job.problem().illustrator();
  return job.finish(findings, ProgramReport::Kind::kOneInput,
                    illustrator != nullptr
                        ? illustrator->replays(input, findings.replayed.front().judgement.output)
                        : std::vector<Replay>());
}

}  // namespace

ExitStatus perform(CheckRequest request, const Events& events) {
  ProgramJob job(std::move(request.choices), request.file, events);
  const Workspace& workspace = job.workspace();
  if (!request.input.empty())
    return judge_one_input(job, workspace.read_input(job.problem(), request.input));
  check::CheckPlan plan = workspace.plan(job.problem());
  for (const std::string& input : request.earlier) {
    try {
      plan.search.replay.push_back(
          {"an earlier counterexample", "", job.problem().validate(input, "")});
    } catch (const UsageError&) {
      continue;
    }
  }
  job.style().lists_replayed = true;
  const check::Subject subject = job.compile(plan);
  const check::Findings findings = job.find_failures(subject, plan);
  const ExitStatus status = job.finish(findings);
  if (status == ExitStatus::kFailed && findings.verdict == judge::Verdict::kWA &&
      findings.samples.failed() > 0)
    question_guessed_problem(workspace, subject);
  return status;
}

ExitStatus perform(ShrinkRequest request, const Events& events) {
  ProgramJob job(std::move(request.choices), request.file, events);
  const Workspace& workspace = job.workspace();
  const std::string input = workspace.read_input(job.problem(), request.input);
  check::CheckPlan plan = workspace.plan_without_cases();
  plan.triage.minimise_seconds = request.seconds.value_or(plan.triage.minimise_seconds);
  // Only a diagnosis needs the suite, and other problems may have no way to make one.
  if (job.problem().catalogue() != nullptr) plan.search.suite = workspace.suite(job.problem());
  const check::Subject subject = job.compile(plan);
  return job.finish(check::shrink(subject, input, plan, job));
}

}  // namespace grader::jobs
