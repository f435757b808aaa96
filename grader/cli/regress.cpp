#include "grader/cli/commands.h"
#include "grader/cli/job_command.h"

namespace grader::cli {
namespace {

class RegressCommand : public JobCommand<jobs::RegressRequest> {
 public:
  Help help() const override {
    return {"regress",
            "Check that known programs still get their verdicts, and the stored cases",
            {"grader regress", "grader regress problems --budget 60 --shard 1/4 --junit junit.xml",
             "grader regress --baseline last-night/regress.json --save"}};
  }

  std::vector<Option> options() override {
    return with_shared(
        {path_option("DIR", "PATH",
                     "Holds <problem>/<verdict>/ or problem folders; submissions by default",
                     request_.folder),
         {"--only", "TEXT", "Only the checks whose id contains this; can be repeated",
          [this](const std::string& text) { request_.only.push_back(text); }, true},
         shard_option(request_.shard),
         switch_option("--save", "Stores new counterexamples, and cases for the suite's gaps",
                       request_.save),
         switch_option("--strength",
                       "Also lists wrong edits of a right program that the suite passes",
                       request_.strength),
         {"--baseline", "FILE", "An earlier run's JSON, to replay and compare; can be repeated",
          [this](const std::string& file) { request_.baselines.emplace_back(file); }, true},
         path_option("--known-failures", "FILE",
                     "Failures to tolerate; DIR/known-failures.yaml by default",
                     request_.known_failures),
         path_option("--junit", "FILE", "Writes the results as JUnit XML", request_.junit)},
        {"--problems", "searches", "limits", "--compare", "--out", "runs", "--config",
         "--case-dir"});
  }
};

}  // namespace

std::unique_ptr<Command> regress_command() { return std::make_unique<RegressCommand>(); }

}  // namespace grader::cli
