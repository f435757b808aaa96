#include "grader/cli/likelier_problem.h"

#include <algorithm>

#include "grader/judge/judge.h"
#include "reference/marble_escape.h"

namespace grader::cli {
namespace {

bool passes_samples(const Problem& problem, const check::Subject& subject) {
  judge::Judge judge(problem, subject.toolchain, subject.build, subject.limits);
  return std::ranges::all_of(all_cases(problem.suite(kFixedSuiteSeed)), [&](const Case& test) {
    return test.group != kSampleGroup || judge.screen(test, 1).verdict == judge::Verdict::kAC;
  });
}

}  // namespace

std::vector<std::string> likelier_problems(const Workspace& workspace,
                                           const check::Subject& subject) {
  std::vector<std::string> ids = marble::problem_ids();
  if (std::erase(ids, subject.problem.info().id) == 0) return {};
  std::erase_if(ids, [&](const std::string& id) {
    return !passes_samples(*workspace.open_problem(id), subject);
  });
  return ids;
}

}  // namespace grader::cli
