#include <fmt/core.h>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/companion.h"
#include "grader/cli/options.h"
#include "grader/cli/terminal.h"
#include "grader/jobs/samples.h"
#include "grader/jobs/statement.h"
#include "grader/oracle/outside_problem.h"
#include "grader/packages/open.h"
#include "grader/report/rules_view.h"

namespace grader::cli {
namespace {

constexpr const char* kHiddenFolder = "tests";

std::string case_list(std::vector<std::string> inputs) {
  constexpr size_t kMostNamed = 10;
  const size_t count = inputs.size();
  if (count == 0) return "none";
  if (count > kMostNamed) {
    inputs.resize(kMostNamed);
    inputs.emplace_back("…");
  }
  return fmt::format("{} case{} ({})", with_commas(count), count == 1 ? "" : "s",
                     join(inputs, ", "));
}

class InitCommand {
 public:
  std::vector<Option> options() {
    std::vector<Option> all{
        file_operand("DIR", "The folder, which need not exist", folder_),
        switch_option("--listen", "Receives the problem from Competitive Companion", listening_),
        {"--port", "N", fmt::format("The port to listen on; {} by default", serve::kCompanionPort),
         [this](const std::string& text) { port_ = integer_value(text, 0, UINT16_MAX); }}};
    return with_shared(std::move(all), choices_,
                       {"statements", "parts", "builds", "runs", "--config"});
  }

  ExitStatus run() {
    if (port_ && !listening_) throw UsageError("--port needs --listen");
    const bool has_parts = choices_.parts != packages::ProblemParts() ||
                           !choices_.statement.empty() || !choices_.input_limits.empty();
    if (listening_ && has_parts)
      throw UsageError("give --statement, --tests and their kin, or --listen, not both");
    refuse_existing("problem.yaml");
    packages::FolderFiles files = listening_  ? received_files()
                                  : has_parts ? copied_files()
                                              : packages::starter_files();
    // The tests may already lie where they belong.
    std::erase_if(files, [&](const auto& file) {
      const fs::path path = folder_ / file.first;
      return fs::is_regular_file(path) && read_file(path) == file.second;
    });
    for (const auto& [path, content] : files) refuse_existing(path);
    for (const auto& [path, content] : files) {
      write_file(folder_ / path, content);
      const bool is_case = *path.begin() == kSampleGroup || *path.begin() == kHiddenFolder;
      if (!has_parts || !is_case)
        print_result(fmt::format("Wrote {}\n", (folder_ / path).string()));
    }
    print_result(account_);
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

  // From the folder of --tests, or else from the reference's.
  fs::path path_within(const fs::path& file) const {
    const packages::ProblemParts& parts = choices_.parts;
    const fs::path root = parts.tests.empty() ? parts.reference.parent_path() : parts.tests;
    return fs::absolute(file).lexically_normal().lexically_relative(
        fs::absolute(root / ".").lexically_normal());
  }

  bool is_public(const fs::path& input) const {
    const fs::path path = path_within(input);
    const fs::path& tests = choices_.parts.tests;
    if (!tests.empty()) return packages::names_a_sample(folder_name(tests) / path);
    return packages::names_a_sample(path) || !contains({"test", "tests"}, path.begin()->string());
  }

  // A file keeps its name and its subfolder, which can become a group.
  fs::path hidden_place(const fs::path& file) const {
    const fs::path path = path_within(file);
    const bool in_place = choices_.parts.tests.empty() && *path.begin() == kHiddenFolder;
    return in_place ? path : kHiddenFolder / path;
  }

  packages::FolderFiles copied_files() {
    const Workspace workspace(choices_, printed_remarks());
    packages::ProblemParts parts = choices_.parts;
    // An input with no answer is kept for the reference that is to come.
    const std::vector<packages::StoredCase> given =
        parts.tests.empty() ? loose_samples(workspace, parts.reference)
                            : given_samples(workspace, parts.reference, /*has_reference=*/true);
    const auto statement = chosen_statement(workspace, parts.reference);
    const packages::ProblemSpec spec = stated_spec(workspace, given, statement);
    packages::NewProblem problem{.title = folder_name(folder_)};
    problem.time_limit = spec.info.time_limit.value_or(problem.time_limit);
    problem.memory_limit_mb = spec.info.memory_limit_mb.value_or(problem.memory_limit_mb);
    packages::FolderFiles files;
    if (statement) files[packages::name_for_copy(*statement)] = statement->bytes;
    parts.tolerance =
        packages::TokenRules::from_flags(spec.rules.checker_arguments).absolute_tolerance;
    std::vector<std::string> shown;
    std::vector<std::string> hidden;
    for (const packages::StoredCase& stored : spec.stored) {
      const bool is_example =
          std::ranges::count(given, stored.input, &packages::StoredCase::input) == 0;
      if (is_example || is_public(stored.input)) {
        shown.push_back(is_example ? stored.name : stored.input.string());
        problem.samples.push_back({read_file(stored.input)});
        if (!stored.answer.empty()) problem.samples.back().answer = read_file(stored.answer);
        continue;
      }
      hidden.push_back(stored.input);
      for (const fs::path& file : {stored.input, stored.answer}) {
        if (!file.empty()) files[hidden_place(file)] = read_file(file);
      }
    }
    files.merge(problem.files());
    if (!shown.empty() && hidden.empty()) packages::count_samples_singly(spec, files);
    if (!spec.stored.empty()) {
      account_ = fmt::format(
          "\nPublic, in {}: {}\nHidden, in {}: {}\nTo change that, move a case's files from one "
          "folder to the other.\n",
          (folder_ / kSampleGroup / "").string(), case_list(shown),
          (folder_ / kHiddenFolder / "").string(), case_list(hidden));
    }
    packages::add_parts(parts, spec, files);
    add_description(spec, workspace, files);
    return files;
  }

  void add_description(const packages::ProblemSpec& spec, const Workspace& workspace,
                       packages::FolderFiles& files) {
    const std::unique_ptr<Problem> problem = oracle::build_problem(spec, workspace.toolchain());
    const std::string description = problem->inferred_description();
    if (description.empty()) {
      if (spec.infers_inputs && packages::takes_rules(spec)) {
        print_remark(
            "No description could be inferred from the cases; write input.yaml to search further.");
      }
      return;
    }
    files["input.yaml"] = description;
    account_ += "\n";
    for (const Phrase& line : report::rule_lines(problem->inferred_rules().value_or(InputRules())))
      account_ += printable(line.english) + "\n";
    account_ += input::Description::parse(Yaml::parse(description, "input.yaml")).guessed
                    ? "input.yaml is a guess. Its inputs change no mark until you check it against "
                      "the statement and delete its line 'guessed: true'.\n"
                    : "input.yaml has these rules, and no guess.\n";
  }

  // A contest's problems are numbered as they arrive, so that nothing sent chooses a path.
  packages::FolderFiles received_files() const {
    const std::vector<packages::NewProblem> problems =
        receive_from_companion(port_.value_or(serve::kCompanionPort));
    if (problems.size() == 1) return problems.front().files();
    packages::FolderFiles files;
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
  // What became of the given cases, to be said once the files are written.
  std::string account_;
};

}  // namespace

Command init_command() {
  return command_of<InitCommand>(
      {"init",
       "Start a problem folder",
       {"grader init week5", "grader init week5 --tests tests --reference right.py",
        "grader init week5 --statement problem.html", "grader init week5 --listen"}});
}

}  // namespace grader::cli
