#include "grader/cli/commands.h"
#include "grader/cli/job_command.h"

namespace grader::cli {
namespace {

class StressCommand : public JobCommand<jobs::StressRequest> {
 public:
  Help help() const override {
    return {"stress",
            "Keep searching for a failure; --watch reruns on every save",
            {"grader stress solution.cpp --problem 13460 --watch",
             "grader stress solution.py --slowest --budget 30",
             "grader stress sol.cpp --reference brute.py --generator gen.py"}};
  }

  std::vector<Option> options() override {
    return with_shared(
        {file_operand("FILE", "The program", request_.file),
         switch_option("--watch", "Runs again whenever FILE is saved", request_.watch),
         switch_option("--slowest", "Searches for the input that takes longest", request_.slowest),
         switch_option("--forget", "First drops the remembered counterexamples", request_.forget)},
        {"--problem", "searches", "fixes", "limits", "--compare", "--lang", "--out", "builds",
         "runs", "--config", "--case-dir", "parts"});
  }
};

}  // namespace

std::unique_ptr<Command> stress_command() { return std::make_unique<StressCommand>(); }

}  // namespace grader::cli
