#include "grader/regress/library/library_run.h"

#include <algorithm>
#include <list>

#include "grader/base/background.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/judge/verdict.h"
#include "grader/packages/fingerprint.h"
#include "grader/packages/zipped.h"
#include "grader/problem/case_folder.h"
#include "grader/program/program_files.h"
#include "grader/regress/library/relocation.h"
#include "grader/regress/program_check.h"

namespace grader::regress {
namespace {

constexpr const char* kRememberedInput = "input";

// A test that is ready to be built, and what earlier runs knew of it.
struct PreparedTest {
  const LibraryTest& test;
  std::optional<Bundle> bundle;
  program::Source source;
  // Changes with its sources, its problem and the tools.
  std::string key;
  bool passed_before = false;
  // An input on which a search made it fail.
  std::optional<std::string> failed_on;
  // If set, it is not run.
  std::optional<RegressCheck> outcome;
};

class LibraryRun {
 public:
  LibraryRun(const Library& library, const RegressPlan& plan, const program::Toolchain& toolchain)
      : library_(library), plan_(plan), toolchain_(toolchain) {}

  void run(const CheckSink& sink) {
    std::list<PreparedTest> tests;
    for (const LibraryTest& test : library_.tests) {
      if (!contains(plan_.chosen, test.id())) continue;
      PreparedTest& added = tests.emplace_back(PreparedTest{test});
      added.outcome = guarded([&] { return prepare(added); });
      if (!added.outcome && !added.passed_before) toolchain_.expect(added.source);
    }
    tests.sort(
        [](const auto& one, const auto& other) { return one.passed_before < other.passed_before; });
    for (const PreparedTest& next : tests) {
      const Stopwatch clock;
      RegressCheck check =
          next.outcome ? *next.outcome : guarded([&] { return judged(next); }).value();
      check.problem = next.test.problem;
      check.name = next.test.name;
      check.file = next.test.file;
      check.seconds = clock.seconds();
      if (next.bundle) relocate(*next.bundle, check);
      compare_with_history(check, plan_.baseline, plan_.known_failures);
      sink(std::move(check));
    }
  }

 private:
  static std::optional<RegressCheck> guarded(
      const std::function<std::optional<RegressCheck>()>& work) {
    RegressCheck failure;
    try {
      return work();
    } catch (const UsageError& error) {
      failure.fail(error);
    } catch (const HarnessError& error) {
      failure.fail(error);
    }
    return failure;
  }

  bool searches() const {
    const search::SearchPlan& search = plan_.check.search;
    return search.search_seconds ? *search.search_seconds > 0 : search.cases > 0;
  }

  // Returns its outcome, if that needs no run.
  std::optional<RegressCheck> prepare(PreparedTest& ready) {
    const LibraryTest& test = ready.test;
    if (!test.fault.empty()) throw UsageError(test.fault);
    if (!test.marks.skipped.empty())
      return RegressCheck{.status = RegressCheck::Status::kSkipped, .message = test.marks.skipped};
    const auto dialect = toolchain_.dialect_of({test.file});
    if (dialect == source::Dialect::kC || dialect == source::Dialect::kCpp) {
      const std::string& text = ready.bundle.emplace(test.file, library_.root).text();
      const std::string name = test.file.filename();
      ready.source.file = toolchain_.kept_folder("bundle " + name + text,
                                                 [&](const fs::path& folder) {
                                                   write_file(folder / name, text);
                                                   return true;
                                                 }) /
                          name;
    } else {
      ready.source = program::program_on_disk(test.file, toolchain_, library_.root);
    }
    std::string& problem = problem_keys_[test.folder];
    if (problem.empty() && !test.folder.empty()) {
      problem = packages::content_of_problem(test.folder);
      const std::string id =
          packages::is_zipped(test.folder) ? test.folder.stem().string() : folder_name(test.folder);
      for (const Case& saved : library_.saved_cases(id)) problem += sha256(saved.input);
    }
    ready.key =
        join({"library test 1", toolchain_.fingerprint(ready.source), problem, library_.conditions},
             "\n");
    const auto look_up = [&](const char* record) {
      return toolchain_.kept_folder(ready.key + record, [](const fs::path&) { return false; });
    };
    if (const fs::path failure = look_up("failed"); !failure.empty())
      ready.failed_on = read_file(failure / kRememberedInput);
    const auto earlier = plan_.baseline.find(test.id());
    ready.passed_before =
        !ready.failed_on && !look_up("passed").empty() &&
        (earlier == plan_.baseline.end() || earlier->second.counterexamples.empty());
    if (ready.passed_before && (!searches() || test.folder.empty()))
      return RegressCheck{.message = "unchanged since it passed"};
    return std::nullopt;
  }

  void remember(const PreparedTest& ready, const char* record, const std::string& input) const {
    toolchain_.kept_folder(ready.key + record, [&](const fs::path& folder) {
      write_file(folder / kRememberedInput, input);
      return true;
    });
  }

  judge::LimitOverrides limits_of(const TestMarks& marks) const {
    const judge::LimitOverrides& chosen = plan_.limits;
    return {chosen.time_limit ? chosen.time_limit : marks.time_limit,
            chosen.memory_limit_mb ? chosen.memory_limit_mb : marks.memory_limit_mb};
  }

  RegressCheck judged_alone(const PreparedTest& ready) const {
    // Such a test is often a stress test of its own, and no judge has set it a limit.
    constexpr double kSeconds = 60;
    constexpr int64_t kMemoryMb = 2048;
    const program::Build build = toolchain_.build(ready.source);
    if (build.program == nullptr)
      return {.status = RegressCheck::Status::kFailed,
              .message = "does not compile",
              .details = build.message.english};
    const judge::LimitOverrides chosen = limits_of(ready.test.marks);
    const sandbox::Limits limits{chosen.time_limit.value_or(kSeconds),
                                 chosen.memory_limit_mb.value_or(kMemoryMb),
                                 toolchain_.base_limits().output_mb};
    const sandbox::Run run = build.program->run({.limits = limits});
    if (const auto fault = judge::fault_of(run, limits)) {
      return {
          .status = RegressCheck::Status::kFailed,
          .message = fmt::format("stands alone, and gets {}", judge::verdict_code(fault->verdict)),
          .details = run.errors.empty() ? fault->reason.english : run.errors};
    }
    remember(ready, "passed", "");
    return {.message = "stands alone, and ends well"};
  }

  const OpenedProblem& problem_of(const LibraryTest& test) {
    if (const std::pair wanted(test.folder, test.marks.tolerance);
        !opened_.problem || wanted != opened_as_) {
      opened_ = {};
      opened_ = library_.open(test);
      opened_as_ = wanted;
    }
    return opened_;
  }

  RegressCheck judged(const PreparedTest& ready) {
    const LibraryTest& test = ready.test;
    if (test.folder.empty()) return judged_alone(ready);
    const Problem& problem = *problem_of(test).problem;
    check::CheckPlan plan = plan_.check;
    if (!ready.passed_before) {
      plan.search.suite = problem.suite(kFixedSuiteSeed);
      for (const Case& saved : opened_.saved_cases)
        plan.search.suite.push_back(suite_of({saved_case_to_run(problem, saved)}).front());
    }
    plan.search.replay = baseline_cases(plan_.baseline, test.id(), problem);
    if (ready.failed_on)
      plan.search.replay.push_back(
          {.name = "the last run's counterexample", .input = *ready.failed_on});
    program::Source source = ready.source;
    source.rules = problem.info().build_rules;
    std::optional<Background> answering;
    if (plan.search.jobs > 1) answering.emplace([&] { problem.prepare_answers(); });
    const check::Subject subject{problem, toolchain_, toolchain_.build(source),
                                 limits_of(test.marks)};
    RegressCheck check = check_library_test(subject, plan, ready.passed_before);
    const check::Findings& findings = check.findings.value();
    const bool ran_all = findings.samples.run == findings.samples.total &&
                         findings.suite.run == findings.suite.total;
    if (!check.failing() && ran_all) remember(ready, "passed", "");
    if (!findings.counterexamples.empty())
      remember(ready, "failed", findings.counterexamples.front().input);
    // A local test has no cases but its own.
    if (!plan_.save_into.empty() && !test.marks.problem.empty())
      save_counterexamples(plan_.save_into / problem.info().id, {}, check);
    return check;
  }

  const Library& library_;
  const RegressPlan& plan_;
  const program::Toolchain& toolchain_;
  std::map<fs::path, std::string> problem_keys_;
  OpenedProblem opened_;
  std::pair<fs::path, std::optional<double>> opened_as_;
};

}  // namespace

void regress_library(const Library& library, const RegressPlan& plan,
                     const program::Toolchain& toolchain, const CheckSink& sink) {
  LibraryRun(library, plan, toolchain).run(sink);
}

}  // namespace grader::regress
