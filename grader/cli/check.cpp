#include "grader/cli/commands.h"
#include "grader/cli/job_command.h"

namespace grader::cli {
namespace {

class CheckCommand : public JobCommand<jobs::CheckRequest> {
 public:
  Help help() const override {
    return {
        "check",
        "Judge one program; on failure, minimise and explain",
        {"grader check solution.py --problem 13459", "grader check solution.cpp --input board.txt",
         "grader check Main.java --budget 60 --out report"}};
  }

  std::vector<Option> options() override {
    return with_shared({file_operand("FILE", "The program", request_.file),
                        path_option("--input", "FILE",
                                    "Runs just this input (- for stdin) and shows all the output",
                                    request_.input)},
                       {"--problem", "searches", "fixes", "limits", "--compare", "--lang", "--out",
                        "builds", "runs", "--config", "--case-dir", "parts"});
  }
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace grader::cli
