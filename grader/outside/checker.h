#pragma once

#include <string>
#include <string_view>

#include "grader/outside/outside_program.h"
#include "grader/outside/problem_spec.h"

namespace grader::outside {

// What a checker is shown.
struct CheckerInput {
  const std::string& input;
  const std::string& answer;
  std::string_view output;
  const CaseRules& rules;
};

// Both throw HarnessError if the checker fails to give a verdict.
Ruling run_kattis_checker(const OutsideProgram& checker, const CheckerInput& given);
Ruling run_testlib_checker(const OutsideProgram& checker, const CheckerInput& given);

}  // namespace grader::outside
