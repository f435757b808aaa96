#include <algorithm>

#include "grader/base/interrupt.h"
#include "grader/cli/commands.h"
#include "grader/cli/options.h"
#include "grader/cli/terminal.h"
#include "grader/report/rules_view.h"

namespace grader::cli {
namespace {

class GenCommand {
 public:
  std::vector<Option> options() {
    return with_shared(
        {switch_option("--no-suite", "Starts with the search's cases; one by default",
                       without_suite_)},
        choices_,
        {"--problem", "statements", "--seed", "--cases", "--out", "runs", "--config", "--case-dir",
         "parts"});
  }

  ExitStatus run() {
    const Workspace workspace(choices_, printed_remarks());
    const std::unique_ptr<Problem> problem = workspace.choose_problem({});
    const Suite suite = without_suite_ ? Suite() : workspace.suite(*problem);
    const auto exists = [](const SuiteCase& place) { return place.make().has_value(); };
    const uint64_t count = choices_.cases
                               ? *choices_.cases
                               : std::max<uint64_t>(std::ranges::count_if(suite, exists), 1);
    for (size_t i = 0; i < suite.size() && written_ < count; ++i) {
      if (const std::optional<Case> test = suite[i].make()) write(*problem, *test, count);
    }
    const std::unique_ptr<CaseSource> search =
        written_ < count ? problem->search(workspace.plan_without_cases().search.seed) : nullptr;
    if (search != nullptr && problem->info().inputs_guessed &&
        !report::is_stated(problem->inferred_rules().value_or(InputRules())))
      print_remark("Beyond the stored cases, the inputs come from a guess and may be invalid.");
    while (written_ < count) {
      const PendingCase pending = search->next();
      if (!pending) break;
      if (const std::optional<Case> test = pending()) write(*problem, *test, count);
    }
    if (!choices_.out.empty())
      print_remark(fmt::format("Wrote {} cases to {}", written_, choices_.out.string()));
    return ExitStatus::kPassed;
  }

 private:
  void write(const Problem& problem, const Case& test, uint64_t count) {
    throw_if_interrupted();
    ++written_;
    if (choices_.out.empty()) return print_result(written_ > 1 ? "\n" + test.input : test.input);
    std::string group = test.group;
    std::replace(group.begin(), group.end(), '/', '-');
    const std::string stem =
        choices_.out / fmt::format("{:0{}}-{}", written_, std::to_string(count).size(), group);
    write_file(stem + ".in", test.input);
    if (const auto answer = problem.answer_to(test)) write_file(stem + ".ans", *answer);
  }

  Choices choices_;
  bool without_suite_ = false;
  uint64_t written_ = 0;
};

}  // namespace

Command gen_command() {
  return command_of<GenCommand>({"gen",
                                 "Write cases: the suite, then the search's",
                                 {"grader gen --problem 13460 --out cases-folder",
                                  "grader gen --problem 15653 --no-suite --seed 7 --cases 1"}});
}

}  // namespace grader::cli
