#include "grader/regress/case_checks.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/judge/audit.h"
#include "grader/problem/case_folder.h"

namespace grader::regress {
namespace {

// The file in a case's name, which may end in ":line".
fs::path file_of_case(const std::string& name) {
  std::error_code ignored;
  for (const std::string& file : {name, name.substr(0, name.rfind(':'))}) {
    if (fs::is_regular_file(file, ignored)) return file;
  }
  return {};
}

void summarise_audit(const std::vector<judge::Inspection>& stored, bool jury_answers,
                     RegressCheck& check) {
  std::vector<std::string> faults;
  for (const judge::Inspection& inspection : stored) {
    if (inspection.fault.empty()) continue;
    if (faults.empty()) check.file = file_of_case(inspection.name);
    faults.push_back(inspection.fault);
  }
  check.message = fmt::format(
      "{} valid; the reference agrees with every stored answer ({})", with_commas(stored.size()),
      with_commas(std::ranges::count_if(stored, &judge::Inspection::answer_compared)));
  if (jury_answers)
    check.message = fmt::format("{} valid, with the jury's answers", with_commas(stored.size()));
  if (faults.size() == 1) check.fail(faults.front());
  if (faults.size() > 1) {
    check.fail(fmt::format("{} of {} stored cases are invalid or have a wrong answer",
                           faults.size(), with_commas(stored.size())));
    check.details = join(faults, "\n");
  }
}

void fill_audit(const Problem& problem, const std::vector<Case>& saved, int jobs,
                CaseAudit& audit) {
  const std::vector<judge::Inspection> inspections =
      judge::inspect_stored_cases(problem, saved, jobs);
  summarise_audit(inspections, problem.info().jury_answers, audit.check);
  audit.check.warnings = problem.info().warnings;
  std::unordered_set<std::string> doubted;
  for (const judge::Inspection& inspection : inspections) {
    if (!inspection.fault.empty()) doubted.insert(inspection.input_hash);
  }

  std::vector<Case> valid_saved;
  for (size_t i = 0; i < saved.size(); ++i) {
    if (inspections[inspections.size() - saved.size() + i].valid)
      valid_saved.push_back(saved_case_to_run(problem, saved[i]));
  }
  Suite all = problem.suite(kFixedSuiteSeed);
  for (SuiteCase& place : suite_of(std::move(valid_saved))) all.push_back(std::move(place));
  Suite sound;
  for (SuiteCase& place : all) {
    const std::optional<Case> test = place.make();
    if (!test || doubted.contains(content_name(test->input))) continue;
    audit.inputs.insert(content_name(test->input));
    sound.push_back(std::move(place));
  }
  audit.suite = std::move(sound);
}

}  // namespace

CaseAudit audit_cases(const Problem& problem, const std::vector<Case>& saved, int jobs) {
  const Stopwatch clock;
  CaseAudit audit{.check = {.name = kStoredCasesCheck}};
  try {
    fill_audit(problem, saved, jobs, audit);
  } catch (const UsageError& error) {
    // An invalid case that is already named is also what stops the suite from being made.
    if (!audit.check.failing()) audit.check.fail(error);
  } catch (const HarnessError& error) {
    if (!audit.check.failing()) audit.check.fail(error);
  }
  audit.check.seconds = clock.seconds();
  return audit;
}

RegressCheck check_strength(const Problem& problem, const Suite& suite) {
  const Stopwatch clock;
  RegressCheck check{.name = kStrengthCheck,
                     .strength = explain::suite_strength(problem, all_cases(suite))};
  std::vector<std::string> missed;
  for (const explain::MistakeCoverage& mistake : check.strength) {
    if (mistake.cases == 0) missed.push_back(mistake.id);
  }
  check.message = fmt::format("{} cases catch all {} known mistakes", with_commas(suite.size()),
                              check.strength.size());
  if (!missed.empty()) check.fail("no case of the suite catches " + join(missed, ", "));
  check.seconds = clock.seconds();
  return check;
}

}  // namespace grader::regress
