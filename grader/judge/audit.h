#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/problem/problem.h"

namespace grader::judge {

// What was found out about one stored case.
struct Inspection {
  std::string name;
  // Of the input as a program would be fed it, or as it is stored if it is invalid.
  std::string input_hash;
  bool valid = false;
  bool answer_compared = false;
  // Why nobody should be judged on this case, starting with its name or file. Empty if sound.
  std::string fault;
};

// Validates the problem's stored cases and then `saved`, and has the checker compare each stored
// answer, but for a jury's, with the reference's output. Only a few cases are in memory at a time.
// Throws HarnessError if one of the problem's programs fails.
std::vector<Inspection> inspect_stored_cases(const Problem& problem, const std::vector<Case>& saved,
                                             int jobs);

}  // namespace grader::judge
