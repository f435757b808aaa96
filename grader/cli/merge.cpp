#include "grader/base/error.h"
#include "grader/cli/commands.h"
#include "grader/cli/grade_output.h"
#include "grader/cli/merging.h"

namespace grader::cli {
namespace {

class MergeCommand : public Command {
 public:
  Help help() const override {
    return {"merge",
            "Join the shards of a class's results",
            {"grader merge shard-1 shard-2 shard-3 --out results"}};
  }

  std::vector<Option> options() override {
    std::vector<Option> all{
        {"DIR", "PATH", "The --out of each grade --shard",
         [this](const std::string& text) { folders_.emplace_back(text); }, true, true},
        results_option(choices_),
        switch_option("--drop-missing", "Forgets what --out holds and the shards lack",
                      drop_missing_)};
    for (Option& option : shared_options(choices_, {"--format"})) all.push_back(std::move(option));
    return all;
  }

  ExitStatus run() override {
    std::vector<course::ShardResults> shards;
    for (const fs::path& folder : folders_) {
      std::error_code absent;
      if (fs::equivalent(folder, choices_.out, absent)) {
        throw UsageError(folder.string() + " is one of the shards; give --out a folder of its own");
      }
      shards.push_back({folder.string(), course::ClassFolder::read_results(folder)});
    }
    course::ClassResults results = course::merge_shards(std::move(shards));
    const course::ClassFolder out(choices_.out);
    merge_into(out, folders_, drop_missing_, results);
    return deliver_results(results, out, choices_);
  }

 private:
  Choices choices_;
  std::vector<fs::path> folders_;
  bool drop_missing_ = false;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace grader::cli
