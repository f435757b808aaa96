#pragma once

#include <deque>
#include <map>

#include "grader/packages/outside_program.h"
#include "grader/packages/problem_spec.h"

namespace grader::oracle {

// Rules on outputs, by the problem's checkers or else by comparing them. Any thread may use it.
class Checking {
 public:
  // The arguments must outlive it.
  Checking(const ProblemSpec& spec, const program::Toolchain& toolchain);

  // Null if the case is not one of the spec's.
  const StoredCase* find_stored(const Case& test) const;
  const CaseRules& rules_of(const Case& test) const;

  // Throws HarnessError if a checker gives no verdict.
  Ruling check(const Case& test, const std::string& answer, std::string_view output) const;

  // The spec's, in its order.
  const std::deque<OutsideProgram>& checkers() const { return checkers_; }

 private:
  Ruling run_checker(const OutsideProgram& checker, const Case& test, const std::string& answer,
                     std::string_view output) const;

  const ProblemSpec& spec_;
  std::deque<OutsideProgram> checkers_;
  std::map<std::string, const StoredCase*> stored_by_name_;
};

}  // namespace grader::oracle
