#include "grader/jobs/library.h"

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/jobs/configuration.h"
#include "grader/oracle/outside_problem.h"
#include "grader/packages/case_files.h"
#include "grader/packages/open.h"

namespace grader::jobs {
namespace {

std::unique_ptr<Problem> problem_for(const regress::LibraryTest& test, const Workspace& workspace) {
  const std::optional<double>& tolerance = test.marks.tolerance;
  if (!test.marks.problem.empty()) {
    return workspace.open_problem(test.folder, [&](packages::ProblemSpec& spec) {
      if (tolerance && packages::takes_tolerance(spec)) packages::take_tolerance(*tolerance, spec);
    });
  }
  std::vector<packages::StoredCase> cases = packages::find_cases(test.folder, "tests").cases;
  if (cases.empty()) throw UsageError(test.folder.string() + " has no cases");
  return oracle::build_problem(
      packages::loose_spec({.tolerance = tolerance, .comparison = workspace.choices().comparison},
                           std::move(cases), workspace.toolchain(), false),
      workspace.toolchain());
}

}  // namespace

regress::Library library_at(const fs::path& root, const fs::path& problems,
                            const Workspace& workspace) {
  const fs::path config =
      workspace.choices().config.empty() ? kConfigName : workspace.choices().config;
  return {root, regress::find_library_tests(root, problems, workspace.toolchain()),
          fmt::format("{} {} {}", sha256_of_file("/proc/self/exe"),
                      fs::exists(config) ? sha256_of_file(config) : "",
                      join(workspace.choices().judging_words, " ")),
          [&workspace](const regress::LibraryTest& test) {
            regress::OpenedProblem opened{problem_for(test, workspace)};
            if (!test.marks.problem.empty())
              opened.saved_cases = workspace.saved_cases(*opened.problem);
            return opened;
          },
          [&workspace](const std::string& id) { return workspace.saved_cases(id); }};
}

std::vector<regress::RegressProblem> problems_of(const regress::Library& library) {
  std::vector<regress::RegressProblem> problems;
  for (const regress::LibraryTest& test : library.tests) {
    if (problems.empty() || problems.back().name != test.problem)
      problems.push_back({.name = test.problem, .source = test.folder, .is_of_library = true});
    problems.back().programs.push_back({test.name, {test.file}});
  }
  return problems;
}

}  // namespace grader::jobs
