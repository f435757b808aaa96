#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/source/syntax/language.h"

// Finds small expressions from the values that they must have, without running any.
namespace grader::repair {

// What a program held at some place, and what it should have printed then.
struct Observation {
  std::vector<std::optional<int64_t>> values;  // One for each term.
  std::string answer;
  bool failed = false;
};

// If `test` holds, the answer is `answer`. With no test, it always is.
struct SpecialCase {
  std::string test;
  std::string answer;
  bool is_text = false;  // Otherwise the answer is an expression.
  // In the units of source::Edit::cost.
  double cost = 0;
};

// The few simplest that mend every failing observation and spoil no other. No number but the very
// smallest is copied from an answer, since that would fit one input.
std::vector<SpecialCase> special_cases(const std::vector<std::string>& terms,
                                       const std::vector<Observation>& observations,
                                       const source::Language& language);

}  // namespace grader::repair
