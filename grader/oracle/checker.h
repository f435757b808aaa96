#pragma once

#include <map>
#include <string>
#include <string_view>

#include "grader/packages/outside_program.h"
#include "grader/packages/problem_spec.h"

// The Kattis and testlib conventions for calling a checker or an interactor, and for its verdict.

namespace grader::oracle {

// What a checker or an interactor is shown.
struct CheckerInput {
  const std::string& input;
  const std::string& answer;
  std::string_view output;
  const CaseRules& rules;
  bool for_interactor = false;
};

// Where a Kattis checker leaves its messages, its score and the next pass's input.
inline constexpr const char* kFeedbackFolder = "feedback/";
// Where a testlib checker reads the output, and a testlib interactor writes for it.
inline constexpr const char* kTestlibOutput = "case.out";

sandbox::Invocation kattis_invocation(const CheckerInput& given);
sandbox::Invocation testlib_invocation(const CheckerInput& given);

bool kattis_accepts(const sandbox::Run& run);
// Partial points too let a conversation end in peace.
bool testlib_accepts(const sandbox::Run& run);

// These two try a warm start first.
sandbox::Run run_kattis_checker(const OutsideProgram& checker, const sandbox::Invocation& call);
sandbox::Run run_testlib_checker(const OutsideProgram& checker, const sandbox::Invocation& call);

// The points in a testlib verdict that has some, as quitp() gives them.
std::optional<double> testlib_points(const sandbox::Run& run);

// Both throw HarnessError if the run gave no verdict. Without `full_points`, testlib's points are
// a fraction up to 1, and a percentage above it.
Ruling kattis_ruling(const OutsideProgram& checker, const sandbox::Run& run,
                     const CheckerInput& given);
Ruling testlib_ruling(const OutsideProgram& checker, const sandbox::Run& run,
                      const CheckerInput& given, std::optional<double> full_points);

}  // namespace grader::oracle
