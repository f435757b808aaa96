#include "grader/regress/regress.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/jobs/build_ahead.h"
#include "grader/jobs/job.h"
#include "grader/jobs/library.h"
#include "grader/jobs/workspace.h"
#include "grader/packages/zipped.h"
#include "grader/regress/case_checks.h"
#include "grader/regress/tool_tests.h"
#include "grader/report/github.h"
#include "grader/report/regress_report.h"
#include "grader/stress/memory.h"

namespace grader::jobs {
namespace {

constexpr const char* kLayout = "<problem>/accepted/, <problem>/wrong_answer/ and so on";

// A problem that cannot be opened is one failure among the results, unless it is the only one.
regress::OpenedProblem open_listed(const Workspace& workspace,
                                   const regress::RegressProblem& listed,
                                   const regress::RegressPlan& plan,
                                   std::optional<BuildAhead>& ahead) {
  regress::OpenedProblem opened;
  try {
    if (!listed.fault.empty()) throw UsageError(listed.fault);
    opened.problem = workspace.open_problem(listed.source, [&](const packages::ProblemSpec& spec) {
      std::vector<program::Source> programs;
      for (const packages::KnownSubmission& program : listed.programs) {
        if (program.skipped.empty() && contains(plan.chosen, listed.name + "/" + program.name))
          programs.push_back(program.source);
      }
      ahead.emplace(workspace.toolchain(), spec, std::move(programs));
      if (!spec.tool_tests.empty() &&
          contains(plan.chosen, listed.name + "/" + regress::kStoredCasesCheck))
        opened.tool_faults = regress::failed_tool_tests(spec, workspace.toolchain());
    });
    opened.saved_cases = workspace.saved_cases(*opened.problem);
  } catch (const UsageError& error) {
    if (plan.problems.size() == 1) throw;
    opened.failure.fail(error);
  } catch (const HarnessError& error) {
    opened.failure.fail(error);
  }
  return opened;
}

class RegressJob {
 public:
  RegressJob(RegressRequest request, const Events& events)
      : request_(std::move(request)), events_(events) {}

  ExitStatus run() {
    if (request_.folder.empty())
      request_.folder = request_.problems.empty() ? default_folder() : ".";
    const fs::path cases = choices_.case_folder.empty()
                               ? regress::default_case_folder(request_.folder)
                               : choices_.case_folder;
    if (fs::is_directory(cases)) choices_.case_folder = cases;
    const Workspace workspace(choices_, events_);
    regress::RegressPlan plan = make_plan(workspace);
    if (request_.save) plan.save_into = cases;
    workspace.warn_of_missing_isolation();
    events_.remark(fmt::format("Seed {}", plan.check.search.seed));
    const regress::RegressResults results = check_all(workspace, plan);
    publish(results);
    if (results.interrupted) return ExitStatus::kInterrupted;
    if (results.count(regress::RegressCheck::Status::kError) > 0) return ExitStatus::kHarness;
    return results.count(regress::RegressCheck::Status::kFailed) > 0 ? ExitStatus::kFailed
                                                                     : ExitStatus::kPassed;
  }

 private:
  fs::path default_folder() const {
    if (choices_.problems.size() == 1) {
      fs::path only = choices_.problems.front();
      if (packages::is_zipped(only) || packages::is_problem_folder(only)) return only;
    }
    if (packages::is_problem_folder(".")) return ".";
    if (fs::exists("submissions")) return "submissions";
    throw UsageError(
        fmt::format("there is no submissions folder here; name the folder that holds {}", kLayout));
  }

  // Its seed is not drawn afresh, so that what --save has closed stays closed.
  repair::GapPlan gap_plan(const Workspace& workspace) const {
    const Yaml& settings = workspace.config().at("strength");
    settings.allow_keys({"edits", "cases"});
    const auto count = [&](const char* key) {
      return static_cast<uint64_t>(settings.at(key).integer(1, 1'000'000));
    };
    return {workspace.plan_without_cases().search.seed, workspace.jobs(), count("edits"),
            count("cases")};
  }

  // A folder with no problems may be a library whose tests need none.
  void find_programs(const Workspace& workspace, regress::RegressPlan& plan) {
    if (request_.problems.empty())
      plan.problems = regress::find_problems(request_.folder, workspace.toolchain());
    if (!plan.problems.empty()) return;
    regress::Library library = library_at(request_.folder, request_.problems, workspace);
    const auto is_run = [](const regress::LibraryTest& test) { return test.marks.skipped.empty(); };
    if (library.tests.empty() && request_.problems.empty()) return;
    if (std::ranges::none_of(library.tests, is_run)) {
      throw UsageError(fmt::format(
          "nothing to run in {}: {}", request_.folder.string(),
          library.tests.empty()
              ? "no file has a PROBLEM line"
              : fmt::format("every test is skipped, as {} is: {}", library.tests.front().name,
                            library.tests.front().marks.skipped)));
    }
    if (request_.strength)
      throw UsageError("--strength measures a problem's tests, and not a library");
    plan.problems = problems_of(library);
    plan.check.repair.seeks_fix = true;
    library_ = std::move(library);
  }

  regress::RegressPlan make_plan(const Workspace& workspace) {
    regress::RegressPlan plan{.check = workspace.plan_without_cases(), .limits = choices_.limits};
    find_programs(workspace, plan);
    plan.check.search.seed = choices_.seed.value_or(stress::fresh_seed());
    if (request_.strength) plan.gaps = gap_plan(workspace);
    const fs::path known = request_.known_failures.empty() ? request_.folder / "known-failures.yaml"
                                                           : request_.known_failures;
    if (!request_.known_failures.empty() || fs::exists(known)) {
      plan.known_failures = regress::load_known_failures(known, plan.problems);
    }
    for (const fs::path& file : request_.baselines) report::load_baseline(file, plan.baseline);
    const std::vector<std::string> ids =
        regress::select_checks(plan.problems, choices_.problems, request_.only, request_.strength);
    if (ids.empty()) {
      throw UsageError(fmt::format("nothing to run in {}: {}", request_.folder.string(),
                                   request_.only.empty() && choices_.problems.empty()
                                       ? fmt::format("expected programs in {}", kLayout)
                                       : "no check matches --problem and --only"));
    }
    for (size_t i = 0; i < ids.size(); ++i) {
      if (request_.shard.holds(i)) plan.chosen.push_back(ids[i]);
    }
    return plan;
  }

  static void check_problems(const Workspace& workspace, const regress::RegressPlan& plan,
                             const regress::CheckSink& take) {
    for (const regress::RegressProblem& listed : plan.problems) {
      const auto own = [&](const std::string& id) { return id.starts_with(listed.name + "/"); };
      if (std::ranges::none_of(plan.chosen, own)) continue;
      std::optional<BuildAhead> ahead;
      const regress::OpenedProblem opened = open_listed(workspace, listed, plan, ahead);
      regress::regress(
          listed, opened, plan, workspace.toolchain(), [&](regress::RegressCheck check) {
            if (check.findings)
              check.check_command = workspace.command("check", check.file, listed.source);
            take(std::move(check));
          });
    }
  }

  void check_library(const Workspace& workspace, const regress::RegressPlan& plan,
                     const regress::CheckSink& take) const {
    const regress::Library& library = library_.value();
    regress::regress_library(
        library, plan, workspace.toolchain(), [&](regress::RegressCheck check) {
          const auto test =
              std::ranges::find(library.tests, check.name, &regress::LibraryTest::name);
          const bool is_local = test->marks.problem.empty();
          check.check_command =
              workspace.command("check", test->file, is_local ? "" : test->folder);
          const auto add = [&](const char* option, const auto& value) {
            if (!contains(check.check_command, option))
              check.check_command.insert(check.check_command.end(),
                                         {option, fmt::format("{}", value)});
          };
          const regress::TestMarks& marks = test->marks;
          if (is_local) add("--tests", test->folder.string());
          if (is_local && marks.tolerance) add("--tolerance", *marks.tolerance);
          if (marks.time_limit) add("--time-limit", *marks.time_limit);
          if (marks.memory_limit_mb) add("--memory-limit", *marks.memory_limit_mb);
          check.check_command.insert(check.check_command.end(), {"--include", library.root});
          take(std::move(check));
        });
  }

  regress::RegressResults check_all(const Workspace& workspace,
                                    const regress::RegressPlan& plan) const {
    events_.send(Phase{"checking"});
    const Stopwatch clock;
    regress::RegressResults results{.seed = plan.check.search.seed};
    const auto take = [&](regress::RegressCheck check) {
      check.rerun_command = rerun_command(workspace, check);
      results.checks.push_back(std::move(check));
      events_.send(Checked{results.checks.back(), results.checks.size(), plan.chosen.size()});
    };
    try {
      if (library_) {
        check_library(workspace, plan, take);
      } else {
        check_problems(workspace, plan, take);
      }
      throw_if_interrupted();
    } catch (const Interrupted&) {
      results.interrupted = true;
    }
    results.seconds = clock.seconds();
    return results;
  }

  std::vector<std::string> rerun_command(const Workspace& workspace,
                                         const regress::RegressCheck& check) const {
    std::vector<std::string> words = workspace.command("regress", request_.folder, "");
    if (!request_.problems.empty()) words.insert(words.end(), {"--problems", request_.problems});
    words.insert(words.end(), {"--only", check.id()});
    if (check.name == regress::kGapsCheck) {
      words.emplace_back("--strength");
      if (choices_.seed) words.insert(words.end(), {"--seed", std::to_string(*choices_.seed)});
    }
    if (!choices_.case_folder.empty() &&
        choices_.case_folder != regress::default_case_folder(request_.folder))
      words.insert(words.end(), {"--case-dir", choices_.case_folder});
    if (check.findings && check.findings->cases_drawn > 0) {
      words.insert(words.end(), {"--seed", std::to_string(check.findings->seed), "--cases",
                                 std::to_string(check.findings->cases_drawn)});
    }
    return words;
  }

  void publish(const regress::RegressResults& results) const {
    events_.send(RegressReport{results});
    if (!request_.junit.empty()) write_file(request_.junit, report::regress_as_junit(results));
    if (!choices_.out.empty()) report::write_regress_files(results, choices_.out);
    report::append_github_summary(results);
  }

  RegressRequest request_;
  const Events& events_;
  Choices& choices_ = request_.choices;
  std::optional<regress::Library> library_;
};

}  // namespace

ExitStatus perform(RegressRequest request, const Events& events) {
  return RegressJob(std::move(request), events).run();
}

}  // namespace grader::jobs
