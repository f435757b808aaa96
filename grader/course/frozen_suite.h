#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/problem/problem.h"

namespace grader {

// The cases that everyone in a class runs, as they are stored with the results.
struct FrozenSuite {
  uint64_t seed = kFixedSuiteSeed;
  std::vector<Case> cases;

  // Throws UsageError if the file is damaged or of a newer format.
  static FrozenSuite load(const fs::path& file);
  void save(const fs::path& file) const;

  // Adds a clean input to the saved group. Returns false if it is in the suite already.
  bool add(const std::string& input);
};

// Equal for cases that must get the same judgement.
std::string case_key(const Case& test);

}  // namespace grader
