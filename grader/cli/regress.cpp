#include "grader/regress/regress.h"

#include <algorithm>
#include <cstdio>

#include "grader/base/error.h"
#include "grader/base/stopwatch.h"
#include "grader/cli/commands.h"
#include "grader/cli/workspace.h"
#include "grader/packages/zipped.h"
#include "grader/regress/case_checks.h"
#include "grader/report/github.h"
#include "grader/report/regress_report.h"
#include "grader/stress/memory.h"

namespace grader::cli {
namespace {

constexpr const char* kLayout = "<problem>/accepted/, <problem>/wrong_answer/ and so on";

// With JSON on stdout, the log goes to stderr, where the Actions runner listens too.
void print_log(const Choices& choices, const std::string& text) {
  if (choices.json) {
    std::fputs(text.c_str(), stderr);
  } else {
    print_result(text);
  }
}

std::string safe_for_log(const std::string& text) {
  return report::in_github_actions() ? report::without_workflow_commands(text) : text;
}

report::ReportStyle regress_style(const Workspace& workspace) {
  const report::ReportStyle usual = workspace.style({}, "");
  return {.colour = usual.colour && !workspace.choices().json,
          .columns = usual.columns,
          .for_judges = true};
}

// A problem that cannot be opened is one failure among the results, unless it is the only one.
regress::OpenedProblem open_listed(const Workspace& workspace,
                                   const regress::RegressProblem& listed, bool alone) {
  regress::OpenedProblem opened;
  try {
    if (!listed.fault.empty()) throw UsageError(listed.fault);
    opened.problem = workspace.open_problem(listed.source);
    opened.saved_cases = workspace.saved_cases(*opened.problem);
  } catch (const UsageError& error) {
    if (alone) throw;
    opened.failure.fail(error);
  } catch (const HarnessError& error) {
    opened.failure.fail(error);
  }
  return opened;
}

class RegressCommand : public Command {
 public:
  Help help() const override {
    return {"regress",
            "Check that known programs still get their verdicts, and the stored cases",
            {"grader regress", "grader regress problems --budget 60 --shard 1/4 --junit junit.xml",
             "grader regress --baseline last-night/regress.json --save"}};
  }

  std::vector<Option> options() override {
    std::vector<Option> all =
        shared_options(choices_, {"--problems", "searches", "limits", "--compare", "--format",
                                  "--out", "runs", "--config", "--case-dir"});
    all.insert(
        all.begin(),
        {path_option("DIR", "PATH",
                     "Holds <problem>/<verdict>/ or problem folders; submissions by default",
                     folder_),
         {"--only", "TEXT", "Only the checks whose id contains this; can be repeated",
          [this](const std::string& text) { only_.push_back(text); }, true},
         shard_option(shard_),
         switch_option("--save", "Stores new counterexamples, and cases for the suite's gaps",
                       save_),
         switch_option("--strength",
                       "Also lists wrong edits of a right program that the suite passes",
                       strength_),
         {"--baseline", "FILE", "An earlier run's JSON, to replay and compare; can be repeated",
          [this](const std::string& file) { baselines_.emplace_back(file); }, true},
         path_option("--known-failures", "FILE",
                     "Failures to tolerate; DIR/known-failures.yaml by default", known_failures_),
         path_option("--junit", "FILE", "Writes the results as JUnit XML", junit_)});
    return all;
  }

  ExitStatus run() override {
    if (folder_.empty()) folder_ = default_folder();
    const fs::path cases =
        choices_.case_folder.empty() ? regress::default_case_folder(folder_) : choices_.case_folder;
    if (fs::is_directory(cases)) choices_.case_folder = cases;
    const Workspace workspace(choices_);
    regress::RegressPlan plan = make_plan(workspace);
    if (save_) plan.save_into = cases;
    workspace.warn_of_missing_isolation();
    print_remark(fmt::format("Seed {}", plan.check.seed));
    const regress::RegressResults results = check_all(workspace, plan);
    publish(results, regress_style(workspace));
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
    return {workspace.plan_without_cases().seed, workspace.jobs(), count("edits"), count("cases")};
  }

  regress::RegressPlan make_plan(const Workspace& workspace) const {
    regress::RegressPlan plan{.problems = regress::find_problems(folder_, workspace.toolchain()),
                              .check = workspace.plan_without_cases(),
                              .limits = choices_.limits};
    plan.check.seed = choices_.seed.value_or(stress::fresh_seed());
    if (strength_) plan.gaps = gap_plan(workspace);
    const fs::path known =
        known_failures_.empty() ? folder_ / "known-failures.yaml" : known_failures_;
    if (!known_failures_.empty() || fs::exists(known)) {
      plan.known_failures = regress::load_known_failures(known, plan.problems);
    }
    for (const fs::path& file : baselines_) report::load_baseline(file, plan.baseline);
    const std::vector<std::string> ids =
        regress::select_checks(plan.problems, choices_.problems, only_, strength_);
    if (ids.empty()) {
      throw UsageError(fmt::format("nothing to run in {}: {}", folder_.string(),
                                   only_.empty() && choices_.problems.empty()
                                       ? fmt::format("expected programs in {}", kLayout)
                                       : "no check matches --problem and --only"));
    }
    for (size_t i = 0; i < ids.size(); ++i) {
      if (shard_.holds(i)) plan.chosen.push_back(ids[i]);
    }
    return plan;
  }

  regress::RegressResults check_all(const Workspace& workspace,
                                    const regress::RegressPlan& plan) const {
    const Stopwatch clock;
    regress::RegressResults results{.seed = plan.check.seed};
    try {
      for (const regress::RegressProblem& listed : plan.problems) {
        const auto own = [&](const std::string& id) { return id.starts_with(listed.name + "/"); };
        if (std::ranges::none_of(plan.chosen, own)) continue;
        const regress::OpenedProblem opened =
            open_listed(workspace, listed, plan.problems.size() == 1);
        regress::regress(
            listed, opened, plan, workspace.toolchain(), [&](regress::RegressCheck check) {
              if (check.findings)
                check.check_command = workspace.command("check", check.file, listed.source);
              check.rerun_command = rerun_command(workspace, check);
              print_log(choices_,
                        safe_for_log(report::check_as_line(check, regress_style(workspace))));
              results.checks.push_back(std::move(check));
            });
      }
    } catch (const Interrupted&) {
      results.interrupted = true;
    }
    results.seconds = clock.seconds();
    return results;
  }

  std::vector<std::string> rerun_command(const Workspace& workspace,
                                         const regress::RegressCheck& check) const {
    std::vector<std::string> words = workspace.command("regress", folder_, "");
    words.insert(words.end(), {"--only", check.id()});
    if (check.name == regress::kGapsCheck) {
      words.emplace_back("--strength");
      if (choices_.seed) words.insert(words.end(), {"--seed", std::to_string(*choices_.seed)});
    }
    if (!choices_.case_folder.empty() &&
        choices_.case_folder != regress::default_case_folder(folder_))
      words.insert(words.end(), {"--case-dir", choices_.case_folder});
    if (check.findings && check.findings->cases_drawn > 0) {
      words.insert(words.end(), {"--seed", std::to_string(check.findings->seed), "--cases",
                                 std::to_string(check.findings->cases_drawn)});
    }
    return words;
  }

  void publish(const regress::RegressResults& results, const report::ReportStyle& style) const {
    print_log(choices_, safe_for_log(report::regress_as_text(results, style)));
    if (report::in_github_actions()) print_log(choices_, report::github_annotations(results));
    if (choices_.json)
      print_result(report::json_without_workflow_commands(report::regress_as_json(results)));
    if (!junit_.empty()) write_file(junit_, report::regress_as_junit(results));
    if (!choices_.out.empty()) report::write_regress_files(results, choices_.out);
    report::append_github_summary(results);
  }

  Choices choices_;
  fs::path folder_;
  std::vector<std::string> only_;
  Shard shard_;
  bool save_ = false;
  bool strength_ = false;
  std::vector<fs::path> baselines_;
  fs::path known_failures_;
  fs::path junit_;
};

}  // namespace

std::unique_ptr<Command> regress_command() { return std::make_unique<RegressCommand>(); }

}  // namespace grader::cli
