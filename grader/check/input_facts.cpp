#include "grader/check/input_facts.h"

#include <algorithm>

namespace grader::check {

void add_input_rules(const Problem& problem, const std::vector<Case>& passes, Findings& findings) {
  findings.inferred_description = problem.inferred_description();
  if (std::optional<InputRules> inferred = problem.rules_at(findings.looseness)) {
    findings.rules = std::move(inferred->rules);
    findings.unread = std::move(inferred->unread);
    findings.limits_known = inferred->limits_known;
  }
  const auto longest =
      std::ranges::max_element(passes, {}, [](const Case& test) { return test.input.size(); });
  if (findings.largest_size > 0 && longest != passes.end())
    findings.largest_named_sizes = problem.named_sizes(longest->input);
  if (std::optional<judge::Trial>& differing = findings.difference)
    differing->judgement.expected = problem.answer_to(differing->test);
}

void add_difference(const search::RunLog& log, Findings& findings) {
  if (judge::is_failure(findings.verdict) ||
      std::ranges::count(findings.notes, kSeveralAnswers, &Note::id) == 0)
    return;
  findings.verdict = judge::Verdict::kUnchecked;
  for (const search::LoggedRun& run : log.runs()) {
    if (run.kind != kSeveralAnswers || !run.test ||
        (findings.difference && findings.difference->test.input.size() <= run.test->input.size()))
      continue;
    findings.difference = {*run.test,
                           {.verdict = run.verdict,
                            .expected = run.test->answer,
                            .output = run.output,
                            .kind = run.kind}};
  }
}

}  // namespace grader::check
