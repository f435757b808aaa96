#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/base/phrase.h"

namespace grader::inline problem {

// Numbers that describe an input. Every input of a problem has as many.
struct Features {
  int64_t size = 0;
  std::vector<int> values;
};

// A feature's value is at least, or at most, `value`.
struct FeatureBound {
  size_t feature = 0;
  bool at_least = true;
  int value = 0;

  bool holds(const Features& input) const {
    return at_least ? input.values[feature] >= value : input.values[feature] <= value;
  }
};

// Describes inputs, far more cheaply than a submission runs.
class FeatureExtractor {
 public:
  virtual ~FeatureExtractor() = default;

  virtual Features describe(const std::string& input) const = 0;

  // As Trace::coverage: an input that has a new id behaves in a new way.
  virtual std::vector<uint64_t> coverage(const std::string& input) const = 0;

  // The bound as a clause about several inputs ("all need ..."), or empty if it would not help.
  virtual Phrase explain(const FeatureBound& bound) const = 0;
};

}  // namespace grader::inline problem
