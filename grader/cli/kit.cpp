#include "grader/packages/kit.h"

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/options.h"
#include "grader/cli/terminal.h"

namespace grader::cli {
namespace {

Phrase kit_instructions(const std::string& name) {
  return phrase(
      "Check your program before you hand it in:\n\n    grader check YOUR_FILE --problem {}\n\n"
      "Without Grader, run it on each .in file and compare what it prints with the .out file.\n"
      "The marking has other cases, so a pass here is no promise of full marks.\n",
      shell_quote(name));
}

class KitCommand {
 public:
  std::vector<Option> options() {
    return with_shared(
        {file_operand("DIR", "The problem's folder", folder_),
         {"--cases", "N", "How many practice cases; 10 by default",
          [this](const std::string& text) { count_ = integer_value(text, 0, 1000); }},
         {"--seed", "N", "The seed that you grade with, whose cases are left out",
          [this](const std::string& text) { seed_ = integer_value(text, 0, INT64_MAX); }},
         switch_option("--with-checker", "Includes the problem's checker or interactor",
                       with_checker_)},
        choices_, {"--out", "--lang", "runs", "--config", "--case-dir"});
  }

  ExitStatus run() {
    const fs::path& out = choices_.out;
    if (out.empty()) throw UsageError("kit needs --out DIR");
    if (!visible_entries(out).empty())
      throw UsageError(out.string() + " is not empty, and all that it holds would go to students");
    const Workspace workspace(choices_, printed_remarks());
    auto files = packages::public_files(folder_, with_checker_, workspace.toolchain());
    const std::unique_ptr<Problem> problem = workspace.open_problem(folder_);
    Suite graded = workspace.suite(*problem);
    if (seed_ != kFixedSuiteSeed) {
      for (SuiteCase& place : problem->suite(seed_)) graded.push_back(std::move(place));
    }
    Suite samples;
    for (SuiteCase& place : problem->suite(kFixedSuiteSeed)) {
      if (place.group == kSampleGroup) samples.push_back(std::move(place));
    }
    const size_t sample_count = add_cases(*problem, all_cases(samples), kSampleGroup, files);
    if (problem->info().inputs_guessed && count_ > 0) {
      print_remark(
          "No practice cases are made from input.yaml while it is a guess. Check it against the "
          "statement, and delete the line at its top that says so.");
      count_ = 0;
    }
    const size_t practice_count =
        add_cases(*problem, packages::practice_cases(*problem, graded, count_), "tests", files);
    if (sample_count + practice_count == 0)
      throw UsageError(
          "the problem has no samples, and makes no cases besides the graded ones; put the cases "
          "that students may see in " +
          (folder_ / kSampleGroup).string());
    files["README.txt"] = kit_instructions(folder_name(out)).in(workspace.locale());
    for (const auto& [name, content] : files) write_file(out / name, content);
    print_remark(fmt::format("Wrote {} sample{} and {} of {} practice cases to {}", sample_count,
                             sample_count == 1 ? "" : "s", practice_count, count_, out.string()));
    return ExitStatus::kPassed;
  }

 private:
  static size_t add_cases(const Problem& problem, const std::vector<Case>& cases,
                          const std::string& folder, std::map<std::string, std::string>& files) {
    size_t added = 0;
    for (const Case& test : cases) {
      const std::optional<std::string> answer = problem.answer_to(test);
      if (!answer) continue;
      const std::string stem = fmt::format("{}/{}", folder, ++added);
      files[stem + ".in"] = test.input;
      files[stem + ".out"] = *answer;
    }
    return added;
  }

  Choices choices_;
  fs::path folder_;
  size_t count_ = 10;
  uint64_t seed_ = kFixedSuiteSeed;
  bool with_checker_ = false;
};

}  // namespace

Command kit_command() {
  return command_of<KitCommand>(
      {"kit",
       "Write a self-check kit for students: samples and practice cases",
       {"grader kit week5 --out week5-kit", "grader kit week5 --seed 4711 --out week5-kit"}});
}

}  // namespace grader::cli
