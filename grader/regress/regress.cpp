#include "grader/regress/regress.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/pool.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/packages/outside_program.h"
#include "grader/problem/case_folder.h"
#include "grader/regress/case_checks.h"
#include "grader/regress/gap_check.h"
#include "grader/regress/program_check.h"
#include "grader/regress/reach_check.h"

namespace grader::regress {
namespace {

bool has_runnable_program(const RegressProblem& listed) {
  return listed.is_of_library || !listed.fault.empty() ||
         std::ranges::count(listed.programs, std::string(), &packages::KnownSubmission::skipped) >
             0;
}

// The chosen checks of one problem.
struct ProblemRegression {
  const RegressProblem& listed;
  const Problem* problem;
  const RegressPlan& plan;
  const program::Toolchain& toolchain;
  const CheckSink& sink;
  CaseAudit audit;

  void run() {
    std::vector<const packages::KnownSubmission*> programs;
    for (const packages::KnownSubmission& program : listed.programs) {
      if (chosen(program.name)) programs.push_back(&program);
    }
    // Programs that cannot be judged must never leave a shard green.
    const bool blocks_programs = audit.suite.empty() && audit.check.surprising();
    if (chosen(kStoredCasesCheck) || blocks_programs) finish(audit.check);
    if (chosen(kStrengthCheck) && !blocks_programs) measure_suite();
    check_programs(programs, blocks_programs);
    if (chosen(kGapsCheck) && !blocks_programs)
      finish(check_gaps(listed, *problem, audit.suite, plan, toolchain));
  }

  void measure_suite() {
    if (problem->catalogue() != nullptr) return finish(check_strength(*problem, audit.suite));
    const fs::path folder = plan.save_into.empty() ? "" : plan.save_into / problem->info().id;
    if (auto check = check_reach(*problem, audit.suite, plan.check.search, folder))
      finish(std::move(*check));
  }

  std::string id_of(const std::string& name) const { return listed.name + "/" + name; }

  bool chosen(const std::string& name) const { return contains(plan.chosen, id_of(name)); }

  // Compiling takes one core, so programs run side by side and share the cores that remain.
  void check_programs(const std::vector<const packages::KnownSubmission*>& programs, bool blocked) {
    const int side_by_side =
        std::clamp(static_cast<int>(programs.size()), 1, plan.check.search.jobs);
    size_t next = 0;
    run_in_order(side_by_side, [&]() -> Task {
      if (next == programs.size()) return {};
      return [&, &program = *programs[next++]]() -> Delivery {
        const Stopwatch clock;
        RegressCheck check = attempt(program, plan.check.search.jobs / side_by_side, blocked);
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

  RegressCheck attempt(const packages::KnownSubmission& program, int jobs, bool blocked) const {
    const std::string cause = blocked ? "the problem's cases cannot be loaded" : program.skipped;
    if (!cause.empty()) return {.status = RegressCheck::Status::kSkipped, .message = cause};
    try {
      check::CheckPlan own = plan.check;
      own.search.jobs = jobs;
      own.search.suite = audit.suite;
      own.search.replay = baseline_cases(plan.baseline, id_of(program.name), *problem);
      program::Source source = program.source;
      source.rules = problem->info().build_rules;
      const check::Subject subject{*problem, toolchain, toolchain.build(source), plan.limits};
      RegressCheck check = check_program(subject, program, own);
      if (check.failing() && packages::is_python2(source.file))
        check.message += "; it looks like Python 2, which is not supported";
      return check;
    } catch (const UsageError& error) {
      return {.status = RegressCheck::Status::kFailed, .message = error.what()};
    } catch (const HarnessError& error) {
      return {.status = RegressCheck::Status::kError, .message = error.what()};
    }
  }

  void finish(RegressCheck check) {
    check.problem = listed.name;
    compare_with_history(check, plan.baseline, plan.known_failures);
    if (!plan.save_into.empty() && check.findings)
      save_counterexamples(plan.save_into / problem->info().id, audit.inputs, check);
    sink(std::move(check));
  }
};

}  // namespace

void save_counterexamples(const fs::path& folder, const std::unordered_set<std::string>& known,
                          RegressCheck& check) {
  for (const explain::Counterexample& found : check.findings.value().counterexamples) {
    if (!found.judgement.expected || known.contains(content_name(found.input))) continue;
    if (save_case(folder, found.input, *found.judgement.expected))
      check.saved.push_back(folder / (content_name(found.input) + ".in"));
  }
}

std::vector<std::string> check_ids(const std::vector<RegressProblem>& problems, bool with_gaps) {
  std::vector<std::string> ids;
  for (const RegressProblem& listed : problems) {
    for (const char* name : {kStoredCasesCheck, kStrengthCheck}) {
      if (!listed.is_of_library) ids.push_back(listed.name + "/" + name);
    }
    for (const packages::KnownSubmission& program : listed.programs)
      ids.push_back(listed.name + "/" + program.name);
    if (with_gaps) ids.push_back(listed.name + "/" + kGapsCheck);
  }
  return ids;
}

std::vector<std::string> select_checks(std::vector<RegressProblem> problems,
                                       const std::vector<std::string>& names,
                                       const std::vector<std::string>& fragments, bool with_gaps) {
  const auto allows = [](const std::vector<std::string>& list, const auto& matches) {
    return list.empty() || std::ranges::any_of(list, matches);
  };
  std::erase_if(problems, [&](const RegressProblem& listed) {
    std::error_code ignored;
    return !allows(names, [&](const std::string& name) {
      return name == listed.name || fs::equivalent(name, listed.source, ignored);
    });
  });
  if (!with_gaps && std::ranges::none_of(problems, has_runnable_program)) return {};
  std::vector<std::string> ids = check_ids(problems, with_gaps);
  std::erase_if(ids, [&](const std::string& id) {
    return !allows(fragments,
                   [&](const std::string& text) { return id.find(text) != std::string::npos; });
  });
  return ids;
}

void regress(const RegressProblem& listed, const OpenedProblem& opened, const RegressPlan& plan,
             const program::Toolchain& toolchain, const CheckSink& sink) {
  CaseAudit audit{.check = opened.failure};
  if (opened.problem)
    audit = audit_cases(*opened.problem, opened.saved_cases, plan.check.search.jobs);
  for (const std::string& fault : opened.tool_faults) {
    if (audit.check.surprising())
      audit.check.details += (audit.check.details.empty() ? "" : "\n") + fault;
    else
      audit.check.fail(fault);
  }
  audit.check.name = kStoredCasesCheck;
  ProblemRegression{listed, opened.problem.get(), plan, toolchain, sink, std::move(audit)}.run();
}

}  // namespace grader::regress
