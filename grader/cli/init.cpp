#include <fmt/core.h>

#include "grader/base/error.h"
#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/workspace.h"

namespace grader::cli {
namespace {

class InitCommand : public Command {
 public:
  Help help() const override { return {"init", "Starts a problem folder", {"grader init week5"}}; }

  std::vector<Option> options() override {
    return {file_operand("DIR", "The folder, which need not exist", folder_)};
  }

  ExitStatus run() override {
    const std::vector<Resource> files = resources_under("grader/outside/assets/starter/");
    for (const Resource& file : files) {
      if (fs::exists(folder_ / file.path))
        throw UsageError((folder_ / file.path).string() + " already exists; nothing was written");
    }
    for (const Resource& file : files) {
      write_file(folder_ / file.path, file.content);
      print_result(fmt::format("Wrote {}\n", (folder_ / file.path).string()));
    }
    print_result(fmt::format(
        "\nproblem.yaml says what to replace. Then: grader check SOLUTION --problem {}\n",
        shell_quote(folder_.string())));
    return ExitStatus::kPassed;
  }

 private:
  fs::path folder_;
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace grader::cli
