#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/workspace.h"

namespace grader::cli {
namespace {

class ShrinkCommand : public Command {
 public:
  Help help() const override {
    return {"shrink",
            "Minimise a failing input that you already have",
            {"grader shrink solution.py board.txt", "grader shrink solution.py - --problem 15653"}};
  }

  std::vector<Option> options() override {
    std::vector<Option> all = shared_options(
        choices_, {"--problem", "--seed", "fixes", "limits", "--compare", "--format", "--lang",
                   "--out", "builds", "runs", "--config", "--case-dir", "parts"});
    all.insert(all.begin(),
               {file_operand("FILE", "The program", file_),
                file_operand("INPUT", "The input that it fails on, or - for stdin", input_),
                {"--budget", "SECONDS", "Time for minimising", [this](const std::string& text) {
                   seconds_ = number_value(text, 0, kLongestBudget);
                 }}});
    return all;
  }

  ExitStatus run() override {
    const Workspace workspace(choices_);
    const std::unique_ptr<Problem> problem = workspace.choose_problem(file_);
    const InputText given = read_input(input_);
    const std::string input = problem->validate(given.text, given.origin);
    const report::ReportStyle style = workspace.style(file_);
    workspace.warn_of_missing_isolation();
    check::CheckPlan plan = workspace.plan_without_cases();
    plan.minimise_seconds = seconds_.value_or(plan.minimise_seconds);
    // Only a diagnosis needs the suite, and other problems may have no way to make one.
    if (problem->catalogue() != nullptr) plan.suite = workspace.suite(*problem);
    const check::Subject subject = workspace.subject(*problem, file_);
    workspace.seek_fix(subject, plan);
    const check::Findings findings =
        check::shrink(subject, input, plan, *workspace.display(*problem, style));
    return workspace.report(findings, style);
  }

 private:
  Choices choices_;
  fs::path file_;
  fs::path input_;
  std::optional<double> seconds_;
};

}  // namespace

std::unique_ptr<Command> shrink_command() { return std::make_unique<ShrinkCommand>(); }

}  // namespace grader::cli
