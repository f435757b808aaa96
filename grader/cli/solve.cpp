#include "grader/base/error.h"
#include "grader/cli/commands.h"
#include "grader/cli/options.h"
#include "grader/cli/terminal.h"

namespace grader::cli {
namespace {

class SolveCommand {
 public:
  std::vector<Option> options() {
    return with_shared({path_option("INPUT", "PATH", "The input; stdin by default", input_)},
                       choices_, {"--problem", "runs", "--config", "parts"});
  }

  ExitStatus run() {
    const Workspace workspace(choices_, printed_remarks());
    const std::unique_ptr<Problem> problem =
        workspace.choose_problem(input_ == "-" ? fs::path() : input_, Workspace::Nearby::kNothing);
    if (problem->info().interactive)
      throw UsageError(
          "an interactive problem has no answer to print; 'check --input' shows a conversation");
    const std::optional<std::string> answer =
        problem->solve(workspace.read_input(*problem, input_));
    if (!answer)
      throw HarnessError("the reference ran out of time on " +
                         (input_ == "-" ? "stdin" : input_.string()));
    print_result(*answer);
    return ExitStatus::kPassed;
  }

 private:
  Choices choices_;
  fs::path input_ = "-";
};

}  // namespace

Command solve_command() {
  return command_of<SolveCommand>({"solve",
                                   "Print the reference's answer, as a submission should",
                                   {"grader solve board.txt --problem 15644"}});
}

}  // namespace grader::cli
