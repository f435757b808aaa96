#pragma once

#include <string>

#include "grader/packages/new_problem.h"

namespace grader::packages {

// One problem, as the Competitive Companion browser extension sends it.
struct CompanionPost {
  NewProblem problem;
  bool interactive = false;
  std::string batch;
  size_t batch_size = 1;
};

// Throws a UsageError with the cause for any other text.
CompanionPost read_post(const std::string& body);

}  // namespace grader::packages
