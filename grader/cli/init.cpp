#include <fmt/core.h>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/companion.h"
#include "grader/cli/samples.h"
#include "grader/cli/terminal.h"

namespace grader::cli {
namespace {

class InitCommand : public Command {
 public:
  Help help() const override {
    return {
        "init",
        "Starts a problem folder",
        {"grader init week5", "grader init week5 --tests examples", "grader init week5 --listen"}};
  }

  std::vector<Option> options() override {
    return {
        file_operand("DIR", "The folder, which need not exist", folder_),
        path_option("--tests", "DIR", "Samples to copy into it", tests_),
        switch_option("--listen", "Receives the problem from Competitive Companion", listening_),
        {"--port", "N", fmt::format("The port to listen on; {} by default", kCompanionPort),
         [this](const std::string& text) { port_ = integer_value(text, 0, UINT16_MAX); }}};
  }

  ExitStatus run() override {
    if (port_ && !listening_) throw UsageError("--port needs --listen");
    if (listening_ && !tests_.empty()) throw UsageError("give --tests or --listen, not both");
    refuse_existing("problem.yaml");
    const FolderFiles files = listening_       ? received_files()
                              : tests_.empty() ? starter_files()
                                               : copied_problem().files();
    for (const auto& [path, content] : files) refuse_existing(path);
    for (const auto& [path, content] : files) {
      write_file(folder_ / path, content);
      print_result(fmt::format("Wrote {}\n", (folder_ / path).string()));
    }
    print_result(fmt::format(
        "\nproblem.yaml says what to fill in. Then: grader check SOLUTION --problem {}\n",
        shell_quote((files.contains("problem.yaml") ? folder_ : folder_ / "1").string())));
    return ExitStatus::kPassed;
  }

 private:
  void refuse_existing(const fs::path& path) const {
    if (fs::exists(folder_ / path))
      throw UsageError((folder_ / path).string() + " already exists; nothing was written");
  }

  NewProblem copied_problem() const {
    NewProblem problem{.title = folder_name(folder_)};
    // An input with no answer is kept for the reference that is to come.
    for (const outside::StoredCase& stored : given_samples(tests_, /*has_reference=*/true)) {
      problem.samples.push_back({read_file(stored.input)});
      if (!stored.answer.empty()) problem.samples.back().answer = read_file(stored.answer);
    }
    return problem;
  }

  // A contest's problems are numbered as they arrive, so that nothing sent chooses a path.
  FolderFiles received_files() const {
    const std::vector<NewProblem> problems = receive_from_companion(port_.value_or(kCompanionPort));
    if (problems.size() == 1) return problems.front().files();
    FolderFiles files;
    for (size_t i = 0; i < problems.size(); ++i) {
      for (auto& [path, content] : problems[i].files())
        files[std::to_string(i + 1) / path] = std::move(content);
    }
    return files;
  }

  fs::path folder_;
  fs::path tests_;
  bool listening_ = false;
  std::optional<uint16_t> port_;
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace grader::cli
