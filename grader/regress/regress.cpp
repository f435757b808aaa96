#include "grader/regress/regress.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/stopwatch.h"
#include "grader/judge/pool.h"
#include "grader/problem/case_folder.h"
#include "grader/regress/case_checks.h"
#include "grader/regress/program_check.h"

namespace grader {
namespace {

bool has_runnable_program(const RegressProblem& listed) {
  return std::any_of(listed.programs.begin(), listed.programs.end(),
                     [](const KnownSubmission& program) { return program.skipped.empty(); });
}

// The chosen checks of one problem.
class ProblemRegression {
 public:
  ProblemRegression(const RegressProblem& listed, const RegressPlan& plan,
                    const Toolchain& toolchain, const RegressHost& host, RegressResults& results)
      : listed_(listed), plan_(plan), toolchain_(toolchain), host_(host), results_(results) {}

  void run() {
    std::vector<const KnownSubmission*> programs;
    for (const KnownSubmission& program : listed_.programs) {
      if (chosen(program.name)) programs.push_back(&program);
    }
    if (programs.empty() && !chosen(kStoredCasesCheck) && !chosen(kStrengthCheck)) return;
    open_and_audit();
    // Programs that cannot be judged must never leave a shard green.
    const bool blocks_programs = audit_.suite.empty() && audit_.check.surprising();
    if (chosen(kStoredCasesCheck) || blocks_programs) finish(audit_.check);
    if (chosen(kStrengthCheck) && !blocks_programs && problem_->catalogue() != nullptr) {
      finish(check_strength(*problem_, audit_.suite));
    }
    check_programs(programs, blocks_programs);
  }

 private:
  std::string id_of(const std::string& name) const { return listed_.name + "/" + name; }

  bool chosen(const std::string& name) const {
    return std::find(plan_.chosen.begin(), plan_.chosen.end(), id_of(name)) != plan_.chosen.end();
  }

  void open_and_audit() {
    audit_.check.name = kStoredCasesCheck;
    try {
      problem_ = host_.open_problem(listed_);
      audit_ = audit_cases(*problem_, host_.saved_cases(*problem_), plan_.hunt.jobs);
    } catch (const UsageError& error) {
      if (plan_.problems.size() == 1) throw;
      audit_.check.fail(error.what());
    } catch (const HarnessError& error) {
      audit_.check.status = RegressCheck::Status::kError;
      audit_.check.message = error.what();
    }
  }

  // Compiling takes one core, so programs run side by side and share the cores that remain.
  void check_programs(const std::vector<const KnownSubmission*>& programs, bool blocked) {
    const int side_by_side = std::clamp(static_cast<int>(programs.size()), 1, plan_.hunt.jobs);
    size_t next = 0;
    run_in_order(side_by_side, [&]() -> Task {
      if (next == programs.size()) return {};
      return [&, &program = *programs[next++]]() -> Delivery {
        const Stopwatch clock;
        RegressCheck check = blocked ? skipped("the problem's cases cannot be loaded")
                                     : attempt(program, plan_.hunt.jobs / side_by_side);
        check.name = program.name;
        check.file = program.source.file;
        check.seconds = clock.seconds();
        return [this, check = std::move(check)] {
          finish(check);
          return true;
        };
      };
    });
  }

  static RegressCheck skipped(const std::string& cause) {
    return {.status = RegressCheck::Status::kSkipped, .message = cause};
  }

  RegressCheck attempt(const KnownSubmission& program, int jobs) const {
    if (!program.skipped.empty()) return skipped(program.skipped);
    try {
      CheckPlan plan = plan_.hunt;
      plan.jobs = jobs;
      plan.suite = audit_.suite;
      plan.replay = baseline_cases(plan_.baseline, id_of(program.name), *problem_);
      const Subject subject{*problem_, toolchain_, toolchain_.build(program.source), plan_.limits};
      return check_program(subject, program.rules, plan);
    } catch (const UsageError& error) {
      return {.status = RegressCheck::Status::kFailed, .message = error.what()};
    } catch (const HarnessError& error) {
      return {.status = RegressCheck::Status::kError, .message = error.what()};
    }
  }

  void finish(RegressCheck check) {
    check.problem = listed_.name;
    compare_with_history(check, plan_.baseline, plan_.known_failures);
    if (!plan_.save_into.empty() && check.findings) save(*check.findings);
    host_.on_check(listed_, check);
    results_.checks.push_back(std::move(check));
  }

  void save(const Findings& findings) {
    const fs::path folder = plan_.save_into / problem_->info().id;
    for (const Counterexample& found : findings.counterexamples) {
      if (!found.judgement.expected || audit_.inputs.contains(content_name(found.input))) continue;
      if (save_case(folder, found.input, *found.judgement.expected)) {
        results_.saved.push_back(folder / (content_name(found.input) + ".in"));
      }
    }
  }

  const RegressProblem& listed_;
  const RegressPlan& plan_;
  const Toolchain& toolchain_;
  const RegressHost& host_;
  RegressResults& results_;
  std::unique_ptr<Problem> problem_;
  CaseAudit audit_;
};

}  // namespace

std::vector<std::string> check_ids(const std::vector<RegressProblem>& problems) {
  std::vector<std::string> ids;
  for (const RegressProblem& listed : problems) {
    for (const char* name : {kStoredCasesCheck, kStrengthCheck}) {
      ids.push_back(listed.name + "/" + name);
    }
    for (const KnownSubmission& program : listed.programs) {
      ids.push_back(listed.name + "/" + program.name);
    }
  }
  return ids;
}

std::vector<std::string> select_checks(std::vector<RegressProblem> problems,
                                       const std::vector<std::string>& names,
                                       const std::vector<std::string>& fragments) {
  const auto allows = [](const std::vector<std::string>& list, const auto& matches) {
    return list.empty() || std::any_of(list.begin(), list.end(), matches);
  };
  std::erase_if(problems, [&](const RegressProblem& listed) {
    std::error_code ignored;
    return !allows(names, [&](const std::string& name) {
      return name == listed.name || fs::equivalent(name, listed.source, ignored);
    });
  });
  if (std::none_of(problems.begin(), problems.end(), has_runnable_program)) return {};
  std::vector<std::string> ids = check_ids(problems);
  std::erase_if(ids, [&](const std::string& id) {
    return !allows(fragments,
                   [&](const std::string& text) { return id.find(text) != std::string::npos; });
  });
  return ids;
}

RegressResults regress(const RegressPlan& plan, const Toolchain& toolchain,
                       const RegressHost& host) {
  const Stopwatch clock;
  RegressResults results{.seed = plan.hunt.seed};
  try {
    for (const RegressProblem& listed : plan.problems) {
      ProblemRegression(listed, plan, toolchain, host, results).run();
    }
  } catch (const Interrupted&) {
    results.interrupted = true;
  }
  results.seconds = clock.seconds();
  return results;
}

}  // namespace grader
