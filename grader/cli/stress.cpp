#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/cli/commands.h"
#include "grader/cli/workspace.h"
#include "grader/stress/file_watch.h"
#include "grader/stress/memory.h"

namespace grader::cli {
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

class StressCommand : public Command {
 public:
  Help help() const override {
    return {"stress",
            "Keep searching for a failure; --watch reruns on every save",
            {"grader stress solution.cpp --problem 13460 --watch",
             "grader stress solution.py --slowest --budget 30",
             "grader stress sol.cpp --reference brute.py --generator gen.py"}};
  }

  std::vector<Option> options() override {
    std::vector<Option> all = shared_options(
        choices_, {"--problem", "searches", "fixes", "limits", "--compare", "--format", "--lang",
                   "--out", "builds", "runs", "--config", "--case-dir", "parts"});
    all.insert(all.begin(),
               {file_operand("FILE", "The program", file_),
                switch_option("--watch", "Runs again whenever FILE is saved", watching_),
                switch_option("--slowest", "Searches for the input that takes longest", slowest_),
                switch_option("--forget", "First drops the remembered counterexamples", forget_)});
    return all;
  }

  ExitStatus run() override {
    choices_.hunts_crashes = true;
    const Workspace workspace(choices_);
    const std::unique_ptr<Problem> problem = workspace.choose_problem(file_);
    workspace.warn_of_missing_isolation();
    with_memory([&] {
      memory_.emplace(file_, memory_key(*problem, choices_.parts));
      if (forget_) memory_->forget();
    });
    check::CheckPlan plan = workspace.plan(*problem);
    if (slowest_) plan.steering = check::CheckPlan::Steering::kTowardsSlow;
    // The other two kinds of run have something to report only when they end.
    if (!watching_ && !slowest_) plan.search_seconds = choices_.budget;
    return watching_ ? watch(workspace, *problem, plan)
                     : run_round(workspace, *problem, plan).value();
  }

 private:
  // A memory that cannot be used is worth a warning, but not the run.
  void with_memory(const std::function<void()>& use) {
    try {
      use();
    } catch (const UsageError& error) {
      print_remark(fmt::format("Warning: counterexamples are not remembered: {}", error.what()));
      memory_.reset();
    }
  }

  ExitStatus watch(const Workspace& workspace, const Problem& problem, check::CheckPlan plan) {
    const Locale locale = workspace.style(file_).locale;
    stress::FileWatch watch(file_);
    for (bool first = true;; first = false) {
      try {
        const std::stop_source round;
        const std::jthread watcher = watch.stop_on_save(round);
        plan.stop = round.get_token();
        const std::optional<ExitStatus> status = run_round(workspace, problem, plan);
        if (status == ExitStatus::kInterrupted) return *status;
        if (status) {
          print_remark(phrase("\nWatching {}; Ctrl-C stops.", file_.string()).in(locale));
        }
      } catch (const UsageError& error) {
        if (first) throw;
        print_remark(error.what());
      }
      watch.wait_for_save();
      print_remark(phrase("\n==== {} was saved", file_.string()).in(locale));
    }
  }

  // Nothing if the plan's stop ended it.
  std::optional<ExitStatus> run_round(const Workspace& workspace, const Problem& problem,
                                      check::CheckPlan plan) {
    report::ReportStyle style = workspace.style(file_);
    style.lists_replayed = true;
    const check::Subject subject = workspace.subject(problem, file_);
    plan.seed = choices_.seed.value_or(stress::fresh_seed());
    print_remark(phrase("Seed {}", plan.seed).in(style.locale));
    if (memory_) with_memory([&] { plan.replay = memory_->recall(problem); });

    workspace.seek_fix(subject, plan);
    const check::Findings findings = search(subject, plan, *workspace.display(problem, style));
    if (findings.interrupted && plan.stop.stop_requested()) return std::nullopt;
    if (memory_) with_memory([&] { memory_->remember(findings); });
    workspace.print_findings(findings, style);
    if (slowest_ && !choices_.json) print_result(report::slowest_as_text(findings, style));
    return workspace.finish_report(findings, style);
  }

  check::Findings search(const check::Subject& subject, const check::CheckPlan& plan,
                         check::Listener& display) const {
    check::Findings findings = check::find_failures(subject, plan, display);
    if (slowest_ && findings.slowest && !choices_.out.empty()) {
      report::write_case_files(findings.slowest->test.input, findings.slowest->judgement,
                               choices_.out);
    }
    return findings;
  }

  Choices choices_;
  fs::path file_;
  bool watching_ = false;
  bool slowest_ = false;
  bool forget_ = false;
  std::optional<stress::StressMemory> memory_;
};

}  // namespace

std::unique_ptr<Command> stress_command() { return std::make_unique<StressCommand>(); }

}  // namespace grader::cli
