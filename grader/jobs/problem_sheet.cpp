#include "grader/jobs/problem_sheet.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/jobs/statement.h"
#include "reference/marble_escape.h"

namespace grader::jobs {

ProblemSheet sheet_of(const Workspace& workspace, const std::string& name, const Problem& problem) {
  constexpr size_t kLongestSample = 16 << 10;
  const ProblemInfo& info = problem.info();
  const judge::LimitOverrides& chosen = workspace.choices().limits;
  const sandbox::Limits usual = workspace.toolchain().base_limits();
  ProblemSheet sheet{
      .name = name,
      .title = info.title.empty() ? Phrase{info.id} : info.title,
      .limits = {chosen.time_limit.value_or(info.time_limit.value_or(usual.cpu_seconds)),
                 chosen.memory_limit_mb.value_or(info.memory_limit_mb.value_or(usual.memory_mb))}};
  const bool is_built_in = contains(marble::problem_ids(), name);
  if (is_built_in) sheet.title = phrase("{} ({})", sheet.title, name);
  std::vector<statement::Example> shown;
  if (auto file = is_built_in ? std::nullopt : own_statement(workspace, name)) {
    sheet.statement = std::move(file->content.blocks);
    shown = std::move(file->content.examples);
  }
  // There, a sample is what the interactor knows and the program must find out.
  if (info.interactive) return sheet;
  for (const SuiteCase& place :
       is_built_in ? problem.suite(kFixedSuiteSeed) : problem.stored_cases()) {
    const std::optional<Case> test = place.group == kSampleGroup ? place.make() : std::nullopt;
    if (!test || std::ranges::any_of(shown, [&](const statement::Example& example) {
          return split_tokens(example.input) == split_tokens(test->input);
        }))
      continue;
    sheet.samples.push_back({clip(test->input, kLongestSample),
                             clip(problem.answer_to(*test).value_or(""), kLongestSample)});
  }
  return sheet;
}

std::vector<ProblemSheet> built_in_sheets(const Workspace& workspace) {
  std::vector<ProblemSheet> sheets;
  for (const std::string& id : marble::problem_ids())
    sheets.push_back(sheet_of(workspace, id, *marble::open_problem(id, CaseFolder::built_in())));
  return sheets;
}

}  // namespace grader::jobs
