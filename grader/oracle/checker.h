#pragma once

#include <deque>

#include "grader/packages/outside_program.h"
#include "grader/packages/problem_spec.h"

namespace grader::oracle {

using packages::OutsideProgram;
using packages::ProblemSpec;
using packages::StoredCase;

// What a checker or an interactor is shown.
struct CheckerInput {
  const std::string& input;
  const std::string& answer;
  std::string_view output;
  const packages::CaseRules& rules;
  bool for_interactor = false;
};

// Where a Kattis checker leaves its messages, its score and the next pass's input.
inline constexpr const char* kFeedbackFolder = "feedback/";
// Where a testlib checker reads the output, and a testlib interactor writes for it.
inline constexpr const char* kTestlibOutput = "case.out";

// How a checker or an interactor is called, and how it gives its verdict: as in Kattis or testlib.
struct Convention {
  sandbox::Invocation (*invocation)(const CheckerInput& given);
  // Partial points too let a conversation end in peace.
  bool (*accepts)(const sandbox::Run& run);
  bool (*rejects)(const sandbox::Run& run);
  // Throws HarnessError if the run gave no verdict. Without `full_points`, testlib's points are a
  // fraction up to 1, and a percentage above it.
  Ruling (*ruling)(const OutsideProgram& checker, const sandbox::Run& run,
                   const CheckerInput& given, std::optional<double> full_points);

  // Tries a warm start first.
  sandbox::Run run(const OutsideProgram& checker, const sandbox::Invocation& call) const;
};

// Rules on outputs, by the problem's checkers or else by comparing them. Any thread may use it.
class Checking {
 public:
  // The arguments must outlive it.
  Checking(const ProblemSpec& spec, const program::Toolchain& toolchain);

  // Throws HarnessError if a checker gives no verdict.
  Ruling check(const Case& test, const std::string& answer, std::string_view output) const;

  const Convention& convention() const;
  // The spec's, in its order.
  const std::deque<OutsideProgram>& checkers() const { return checkers_; }

 private:
  const ProblemSpec& spec_;
  std::deque<OutsideProgram> checkers_;
};

}  // namespace grader::oracle
