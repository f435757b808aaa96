#include "grader/cli/commands.h"
#include "grader/cli/job_command.h"

namespace grader::cli {
namespace {

class ShrinkCommand : public JobCommand<jobs::ShrinkRequest> {
 public:
  Help help() const override {
    return {"shrink",
            "Minimise a failing input that you already have",
            {"grader shrink solution.py board.txt", "grader shrink solution.py - --problem 15653"}};
  }

  std::vector<Option> options() override {
    Option budget = shared_options(request_.choices, {"--budget"}).front();
    budget.help = "Time for minimising";
    return with_shared(
        {file_operand("FILE", "The program", request_.file),
         file_operand("INPUT", "The input that it fails on, or - for stdin", request_.input),
         budget},
        {"--problem", "--seed", "fixes", "limits", "--compare", "--lang", "--out", "builds", "runs",
         "--config", "--case-dir", "parts"});
  }
};

}  // namespace

std::unique_ptr<Command> shrink_command() { return std::make_unique<ShrinkCommand>(); }

}  // namespace grader::cli
