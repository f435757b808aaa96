#include "grader/base/error.h"
#include "grader/cli/commands.h"
#include "grader/cli/workspace.h"

namespace grader::cli {
namespace {

class SolveCommand : public Command {
 public:
  Help help() const override {
    return {"solve",
            "Print the reference's answer, as a submission should",
            {"grader solve board.txt --problem 15644"}};
  }

  std::vector<Option> options() override {
    std::vector<Option> all = shared_options(choices_, {"--problem", "runs", "--config", "parts"});
    all.insert(all.begin(), path_option("INPUT", "PATH", "The input; stdin by default", input_));
    return all;
  }

  ExitStatus run() override {
    const Workspace workspace(choices_);
    const std::unique_ptr<Problem> problem =
        workspace.choose_problem(input_ == "-" ? fs::path() : input_, Workspace::Nearby::kNothing);
    if (problem->info().interactive)
      throw UsageError(
          "an interactive problem has no answer to print; 'check --input' shows a conversation");
    const InputText given = read_input(input_);
    const std::optional<std::string> answer =
        problem->solve(problem->validate(given.text, given.origin));
    if (!answer) throw HarnessError("the reference ran out of time on " + given.origin);
    print_result(*answer);
    return ExitStatus::kPassed;
  }

 private:
  Choices choices_;
  fs::path input_ = "-";
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace grader::cli
