#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/jobs/job.h"
#include "grader/jobs/program_job.h"
#include "grader/stress/file_watch.h"
#include "grader/stress/memory.h"

namespace grader::jobs {
namespace {

// With nothing to validate an input, it is known to be valid only for the generator that made it.
std::string memory_key(const Problem& problem, const packages::ProblemParts& parts) {
  std::string key = problem.info().id;
  if (!parts.reference.empty()) key += "\n" + fs::weakly_canonical(parts.reference).string();
  if (!parts.interactor.empty()) key += "\n" + fs::weakly_canonical(parts.interactor).string();
  if (!parts.generator.empty() && parts.validator.empty() && parts.input_format.empty()) {
    key += "\n" + sha256(read_file(parts.generator)) + parts.generator_arguments;
    for (const fs::path& other : parts.other_generators) key += sha256(read_file(other));
  }
  return key;
}

class StressJob {
 public:
  StressJob(const StressRequest& request, const Events& events)
      : request_(request), events_(events), job_(request.choices, request.file, events) {
    job_.style().lists_replayed = true;
  }

  ExitStatus run() {
    with_memory([&] {
      memory_.emplace(request_.file, memory_key(job_.problem(), request_.choices.parts));
      if (request_.forget) memory_->forget();
    });
    check::CheckPlan plan = job_.workspace().plan(job_.problem());
    if (request_.slowest) plan.search.steering = search::SearchPlan::Steering::kTowardsSlow;
    // The other two kinds of run have something to report only when they end.
    if (!request_.watch && !request_.slowest) plan.search.search_seconds = request_.choices.budget;
    return request_.watch ? watch(plan) : run_round(plan).value();
  }

 private:
  void say(const Phrase& words) { job_.workspace().remark(words); }

  // A memory that cannot be used is worth a warning, but not the run.
  void with_memory(const std::function<void()>& use) {
    try {
      use();
    } catch (const UsageError& error) {
      say(phrase("Warning: counterexamples are not remembered: {}", error.what()));
      memory_.reset();
    }
  }

  ExitStatus watch(check::CheckPlan plan) {
    stress::FileWatch watch(request_.file);
    for (bool first = true;; first = false) {
      try {
        const std::stop_source round;
        const std::jthread watcher = watch.stop_on_save(round);
        plan.search.stop = round.get_token();
        const std::optional<ExitStatus> status = run_round(plan);
        if (status == ExitStatus::kInterrupted) return *status;
        if (status) {
          events_.send(End{*status});
          say(phrase("\nWatching {}; Ctrl-C stops.", request_.file.string()));
        }
      } catch (const UsageError& error) {
        if (first) throw;
        events_.send(ended_by(error));
      }
      watch.wait_for_save();
      say(phrase("\n==== {} was saved", request_.file.string()));
    }
  }

  // Nothing if the plan's stop ended it.
  std::optional<ExitStatus> run_round(check::CheckPlan plan) {
    const check::Subject subject = job_.compile(plan);
    plan.search.seed = request_.choices.seed.value_or(stress::fresh_seed());
    say(phrase("Seed {}", plan.search.seed));
    if (memory_) with_memory([&] { plan.search.replay = memory_->recall(job_.problem()); });
    const check::Findings findings = request_.slowest ? check::find_failures(subject, plan, job_)
                                                      : job_.find_failures(subject, plan);
    const fs::path& out = request_.choices.out;
    if (request_.slowest && findings.slowest && !out.empty())
      report::write_case_files(findings.slowest->test.input, findings.slowest->judgement, out);
    if (findings.interrupted && plan.search.stop.stop_requested()) return std::nullopt;
    if (memory_) with_memory([&] { memory_->remember(findings); });
    if (request_.slowest) return job_.finish(findings, ProgramReport::Kind::kSlowest);
    return job_.finish(findings);
  }

  const StressRequest& request_;
  const Events& events_;
  ProgramJob job_;
  std::optional<stress::StressMemory> memory_;
};

}  // namespace

ExitStatus perform(StressRequest request, const Events& events) {
  request.choices.hunts_crashes = true;
  return StressJob(request, events).run();
}

}  // namespace grader::jobs
