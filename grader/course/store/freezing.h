#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/course/store/frozen_suite.h"

namespace grader::course {

struct FreezeRequest {
  const Problem& problem;
  // Cases from outside the problem, as they are stored.
  std::vector<Case> saved;
  // The problem's suite and the saved cases, for a seed.
  std::function<Suite(uint64_t)> suite;
  fs::path file;
  fs::path scratch_file;
  // Keeps the added inputs, which join every suite that is frozen.
  fs::path added_folder;
  std::optional<uint64_t>
      seed;  // Without one, a new suite has the seed of the one that it replaces.
  bool refreeze = false;
  // Valid inputs to add to the saved group.
  std::vector<std::string> additions;
  int64_t output_limit_mb = 0;
  int jobs = 1;
  // Takes what the teacher should know.
  std::function<void(const std::string&)> tell;
};

// The suite in the request's file, which is frozen there first if need be. Throws HarnessError,
// and stores nothing, if the problem contradicts itself so that a right program would fail.
FrozenSuite frozen_suite(const FreezeRequest& request);

}  // namespace grader::course
