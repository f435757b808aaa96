#include "grader/judge/audit.h"

#include <utility>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/pool.h"
#include "grader/base/text.h"

namespace grader::judge {
namespace {

std::string answer_in_brief(std::string_view answer) {
  const std::string start = clip(trim(answer), 60);
  const auto tokens = split_tokens(start);
  return "\"" + join({tokens.begin(), tokens.end()}, " ") + "\"";
}

void compare_stored_answer(const Problem& problem, Case stored, Inspection& inspection) {
  const std::optional<std::string> answer = std::exchange(stored.answer, std::nullopt);
  if (!answer || !problem.info().has_reference || problem.info().interactive) return;
  const std::string& place = stored.answer_file.empty() ? stored.name : stored.answer_file;
  try {
    const std::optional<std::string> reference = problem.answer_to(stored);
    if (!reference) return;
    inspection.answer_compared = true;
    if (problem.agrees(stored, *answer, *reference)) return;
    inspection.fault = fmt::format("{}: the stored answer is {}, but the reference gives {}", place,
                                   answer_in_brief(*answer), answer_in_brief(*reference));
  } catch (const HarnessError& error) {
    throw HarnessError(place + ": " + error.what());
  }
}

Inspection inspect_case(const Problem& problem, Case stored, bool compares) {
  Inspection inspection{.name = stored.name};
  try {
    stored.input = problem.validate_stored(stored);
    inspection.valid = true;
  } catch (const UsageError& error) {
    inspection.fault = error.what();
  }
  inspection.input_hash = content_name(stored.input);
  if (inspection.valid && compares) compare_stored_answer(problem, std::move(stored), inspection);
  return inspection;
}

}  // namespace

std::vector<Inspection> inspect_stored_cases(const Problem& problem, const std::vector<Case>& saved,
                                             int jobs) {
  Suite stored = problem.stored_cases();
  // The reference is then a program that has passed those cases.
  const size_t trusted = problem.info().jury_answers ? stored.size() : 0;
  for (SuiteCase& place : suite_of(saved)) stored.push_back(std::move(place));
  std::vector<Inspection> inspections(stored.size());
  run_each(jobs, stored.size(), [&](size_t i) {
    inspections[i] = inspect_case(problem, stored[i].make().value(), i >= trusted);
  });
  return inspections;
}

}  // namespace grader::judge
