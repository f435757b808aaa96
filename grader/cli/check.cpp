#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/likelier_problem.h"
#include "grader/cli/workspace.h"

namespace grader::cli {
namespace {

class CheckCommand : public Command {
 public:
  Help help() const override {
    return {
        "check",
        "Judge one program; on failure, minimise and explain",
        {"grader check solution.py --problem 13459", "grader check solution.cpp --input board.txt",
         "grader check Main.java --budget 60 --out report"}};
  }

  std::vector<Option> options() override {
    std::vector<Option> all = shared_options(
        choices_, {"--problem", "searches", "fixes", "limits", "--compare", "--format", "--lang",
                   "--out", "builds", "runs", "--config", "--case-dir", "parts"});
    all.insert(
        all.begin(),
        {file_operand("FILE", "The program", file_),
         path_option("--input", "FILE",
                     "Runs just this input (- for stdin) and shows all the output", input_)});
    return all;
  }

  ExitStatus run() override {
    const Workspace workspace(choices_);
    const std::unique_ptr<Problem> problem = workspace.choose_problem(file_);
    const report::ReportStyle style = workspace.style(file_);
    workspace.warn_of_missing_isolation();
    if (!input_.empty()) return run_one_input(workspace, *problem, style);
    const check::Subject subject = workspace.subject(*problem, file_);
    check::CheckPlan plan = workspace.plan(*problem);
    workspace.seek_fix(subject, plan);
    const check::Findings findings =
        check::find_failures(subject, plan, *workspace.display(*problem, style));
    const ExitStatus status = workspace.report(findings, style);
    if (status == ExitStatus::kFailed) question_guessed_problem(workspace, subject, findings);
    return status;
  }

 private:
  void question_guessed_problem(const Workspace& workspace, const check::Subject& subject,
                                const check::Findings& findings) const {
    const bool fails_a_sample = findings.samples.failed() > 0;
    if (!choices_.problems.empty() || findings.verdict != judge::Verdict::kWA || !fails_a_sample)
      return;
    const std::vector<std::string> likelier = likelier_problems(workspace, subject);
    if (likelier.empty()) return;
    print_remark(fmt::format("It passes every sample of {}. Did you mean --problem {}?",
                             join(likelier, " and "), likelier.front()));
  }

  ExitStatus run_one_input(const Workspace& workspace, const Problem& problem,
                           const report::ReportStyle& style) const {
    const InputText given = read_input(input_);
    const std::string input = problem.validate(given.text, given.origin);
    const check::Findings findings = check::judge_input(workspace.subject(problem, file_), input);
    if (choices_.json || findings.replayed.empty()) return workspace.report(findings, style);
    const judge::Trial& trial = findings.replayed.front();
    const Illustrator* illustrator = problem.illustrator();
    const std::vector<Replay> replays = illustrator != nullptr
                                            ? illustrator->replays(input, trial.judgement.output)
                                            : std::vector<Replay>();
    print_result(report::trial_as_text(findings, trial, replays, style));
    return workspace.finish_report(findings, style);
  }

  Choices choices_;
  fs::path file_;
  fs::path input_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace grader::cli
