#include "grader/cli/commands.h"
#include "grader/cli/job_command.h"

namespace grader::cli {
namespace {

class MergeCommand : public JobCommand<jobs::MergeRequest> {
 public:
  Help help() const override {
    return {"merge",
            "Join the shards of a class's results",
            {"grader merge shard-1 shard-2 shard-3 --out results"}};
  }

  std::vector<Option> options() override {
    return with_shared(
        {{"DIR", "PATH", "The --out of each grade --shard",
          [this](const std::string& text) { request_.shards.emplace_back(text); }, true, true},
         switch_option("--drop-missing", "Forgets what --out holds and the shards lack",
                       request_.drop_missing)},
        {"results"});
  }
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace grader::cli
