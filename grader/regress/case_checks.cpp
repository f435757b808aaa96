#include "grader/regress/case_checks.h"

#include <unordered_set>
#include <utility>

#include "grader/base/error.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/judge/pool.h"

namespace grader {
namespace {

struct Inspection {
  std::optional<std::string> clean_input;
  bool answer_compared = false;
  std::string fault;  // Starts with the case's name.
};

std::string answer_in_brief(std::string_view answer) {
  const std::string start = clip(trim(answer), 60);
  const auto tokens = split_tokens(start);
  return "\"" + join({tokens.begin(), tokens.end()}, " ") + "\"";
}

// A package's stored answer may be in a form that only its checker reads, so the reference's
// output is judged against it. A built-in problem, known by its catalogue, has a checker that
// works the answer out for itself, so there the stored answer is judged as an output.
bool agrees(const Problem& problem, const Case& test, const std::string& stored,
            const std::string& reference) {
  const bool built_in = problem.catalogue() != nullptr;
  return built_in ? problem.check(test, reference, stored).accepted
                  : problem.check(test, stored, reference).accepted;
}

void compare_stored_answer(const Problem& problem, Case stored, Inspection& inspection) {
  const std::optional<std::string> answer = std::exchange(stored.answer, std::nullopt);
  const std::optional<std::string> reference = answer ? problem.solve(stored.input) : std::nullopt;
  if (!answer || !reference) return;
  inspection.answer_compared = true;
  if (agrees(problem, stored, *answer, *reference)) return;
  inspection.fault =
      fmt::format("{}: the stored answer is {}, but the reference gives {}", stored.name,
                  answer_in_brief(*answer), answer_in_brief(*reference));
}

Inspection inspect_case(const Problem& problem, Case stored) {
  Inspection inspection;
  try {
    inspection.clean_input = stored.input = problem.validate(stored.input, stored.name);
  } catch (const UsageError& error) {
    inspection.fault = error.what();
    return inspection;
  }
  compare_stored_answer(problem, std::move(stored), inspection);
  return inspection;
}

// The file in a case's name, which may end in ":line".
fs::path file_of_case(const std::string& name) {
  std::error_code ignored;
  for (const std::string& file : {name, name.substr(0, name.rfind(':'))}) {
    if (fs::is_regular_file(file, ignored)) return file;
  }
  return {};
}

void summarise_audit(const std::vector<Case>& stored, const std::vector<Inspection>& inspections,
                     RegressCheck& check) {
  std::vector<std::string> faults;
  size_t compared = 0;
  for (size_t i = 0; i < stored.size(); ++i) {
    compared += inspections[i].answer_compared ? 1 : 0;
    if (inspections[i].fault.empty()) continue;
    if (faults.empty()) check.file = file_of_case(stored[i].name);
    faults.push_back(inspections[i].fault);
  }
  check.message = fmt::format("{} valid; the reference agrees with {} stored answers",
                              with_commas(stored.size()), with_commas(compared));
  if (faults.size() == 1) check.fail(faults.front());
  if (faults.size() > 1) {
    check.fail(fmt::format("{} of {} stored cases are invalid or have a wrong answer",
                           faults.size(), with_commas(stored.size())));
    check.details = join(faults, "\n");
  }
}

void fill_audit(const Problem& problem, const std::vector<Case>& saved, int jobs,
                CaseAudit& audit) {
  std::vector<Case> stored = problem.stored_cases();
  const size_t first_saved = stored.size();
  stored.insert(stored.end(), saved.begin(), saved.end());
  std::vector<Inspection> inspections(stored.size());
  run_each(jobs, stored.size(),
           [&](size_t i) { inspections[i] = inspect_case(problem, stored[i]); });
  summarise_audit(stored, inspections, audit.check);

  audit.suite = problem.suite(kFixedSuiteSeed);
  std::unordered_set<std::string> doubted;
  for (size_t i = 0; i < stored.size(); ++i) {
    const std::string input = inspections[i].clean_input.value_or(stored[i].input);
    if (!inspections[i].fault.empty()) doubted.insert(input);
    if (i >= first_saved) audit.suite.push_back({stored[i].name, stored[i].group, input});
  }
  std::erase_if(audit.suite, [&](const Case& test) { return doubted.contains(test.input); });
}

}  // namespace

CaseAudit audit_cases(const Problem& problem, const std::vector<Case>& saved, int jobs) {
  const Stopwatch clock;
  CaseAudit audit{.check = {.name = kStoredCasesCheck}};
  try {
    fill_audit(problem, saved, jobs, audit);
  } catch (const UsageError& error) {
    // An invalid case that is already named is also what stops the suite from being made.
    if (!audit.check.failing()) audit.check.fail(error.what());
  } catch (const HarnessError& error) {
    if (!audit.check.failing()) {
      audit.check.status = RegressCheck::Status::kError;
      audit.check.message = error.what();
    }
  }
  audit.check.seconds = clock.seconds();
  return audit;
}

RegressCheck check_strength(const Problem& problem, const std::vector<Case>& suite) {
  const Stopwatch clock;
  RegressCheck check{.name = kStrengthCheck, .strength = suite_strength(problem, suite)};
  std::vector<std::string> missed;
  for (const MistakeCoverage& mistake : check.strength) {
    if (mistake.cases == 0) missed.push_back(mistake.id);
  }
  check.message = fmt::format("{} cases catch all {} known mistakes", with_commas(suite.size()),
                              check.strength.size());
  if (!missed.empty()) check.fail("no case of the suite catches " + join(missed, ", "));
  check.seconds = clock.seconds();
  return check;
}

}  // namespace grader
