#include <fmt/core.h>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/companion.h"
#include "grader/cli/samples.h"
#include "grader/cli/terminal.h"
#include "grader/cli/workspace.h"
#include "grader/outside/open.h"

namespace grader::cli {
namespace {

class InitCommand : public Command {
 public:
  Help help() const override {
    return {"init",
            "Start a problem folder",
            {"grader init week5", "grader init week5 --tests examples --reference right.py",
             "grader init week5 --listen"}};
  }

  std::vector<Option> options() override {
    std::vector<Option> all{
        file_operand("DIR", "The folder, which need not exist", folder_),
        switch_option("--listen", "Receives the problem from Competitive Companion", listening_),
        {"--port", "N", fmt::format("The port to listen on; {} by default", kCompanionPort),
         [this](const std::string& text) { port_ = integer_value(text, 0, UINT16_MAX); }}};
    for (Option& option : shared_options(choices_, {"parts", "builds", "runs", "--config"}))
      all.push_back(std::move(option));
    return all;
  }

  ExitStatus run() override {
    if (port_ && !listening_) throw UsageError("--port needs --listen");
    const bool has_parts = choices_.parts != outside::ProblemParts();
    if (listening_ && has_parts)
      throw UsageError("give --tests and its kin, or --listen, not both");
    refuse_existing("problem.yaml");
    const FolderFiles files = listening_  ? received_files()
                              : has_parts ? copied_files()
                                          : starter_files();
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

  FolderFiles copied_files() const {
    const Workspace workspace(choices_);
    const outside::ProblemParts& parts = choices_.parts;
    NewProblem problem{.title = folder_name(folder_)};
    // An input with no answer is kept for the reference that is to come.
    const outside::ProblemSpec spec = outside::loose_spec(
        parts,
        parts.tests.empty() ? loose_samples(choices_, parts.reference, workspace.toolchain())
                            : given_samples(parts, {}, /*has_reference=*/true),
        workspace.toolchain());
    for (const outside::StoredCase& stored : spec.stored) {
      problem.samples.push_back({read_file(stored.input)});
      if (!stored.answer.empty()) problem.samples.back().answer = read_file(stored.answer);
    }
    FolderFiles files = problem.files();
    add_parts(parts, spec, files);
    const std::string guess =
        outside::build_problem(spec, workspace.toolchain())->inferred_description();
    if (!guess.empty()) {
      files["input.yaml"] = guess;
    } else if (spec.reference && spec.generators.empty() && !spec.description) {
      print_remark(
          "No description could be inferred from samples; write input.yaml to search further.");
    }
    return files;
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
  Choices choices_;
  bool listening_ = false;
  std::optional<uint16_t> port_;
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace grader::cli
