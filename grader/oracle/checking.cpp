#include "grader/oracle/checking.h"

#include "grader/oracle/checker.h"
#include "grader/oracle/token_checker.h"

namespace grader::oracle {

Checking::Checking(const ProblemSpec& spec, const program::Toolchain& toolchain) : spec_(spec) {
  for (const program::Source& checker : spec.checkers)
    checkers_.emplace_back("checker", checker, toolchain);
  for (const StoredCase& stored : spec.stored) stored_by_name_[stored.name] = &stored;
}

const StoredCase* Checking::find_stored(const Case& test) const {
  const auto found = stored_by_name_.find(test.name);
  return found == stored_by_name_.end() ? nullptr : found->second;
}

const CaseRules& Checking::rules_of(const Case& test) const {
  const StoredCase* stored = find_stored(test);
  return stored == nullptr ? spec_.rules : stored->rules;
}

Ruling Checking::run_checker(const OutsideProgram& checker, const Case& test,
                             const std::string& answer, std::string_view output) const {
  const CheckerInput given{test.input, answer, output, rules_of(test)};
  if (!spec_.testlib)
    return kattis_ruling(checker, run_kattis_checker(checker, kattis_invocation(given)), given);
  const sandbox::Run run = run_testlib_checker(checker, testlib_invocation(given));
  std::optional<double> full = spec_.full_points;
  // Points are out of what the answer itself gets, if the checker gives it any.
  if (!full && testlib_points(run)) {
    full = testlib_points(run_testlib_checker(
        checker, testlib_invocation({test.input, answer, answer, given.rules})));
  }
  return testlib_ruling(checker, run, given, full);
}

Ruling Checking::check(const Case& test, const std::string& answer, std::string_view output) const {
  if (checkers_.empty()) {
    TokenChecker checker = TokenChecker::from_flags(rules_of(test).checker_arguments);
    checker.comparison = spec_.comparison;
    return checker.check(answer, output);
  }
  std::optional<Ruling> lowest;
  for (const OutsideProgram& checker : checkers_) {
    Ruling ruling = run_checker(checker, test, answer, output);
    if (!ruling.accepted) return ruling;
    if (!lowest || ruling.credit < lowest->credit) lowest = std::move(ruling);
  }
  return lowest.value();
}

}  // namespace grader::oracle
