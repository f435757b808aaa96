#pragma once

#include <string>

#include "grader/base/random.h"

namespace grader::inline problem {

// Makes valid inputs that are like a given one. Each gives `input` itself if there is none.
class Mutator {
 public:
  virtual ~Mutator() = default;

  // Of the same size.
  virtual std::string vary(const std::string& input, Random& random) const = 0;
  virtual std::string shrink(const std::string& input, Random& random) const = 0;
  virtual std::string grow(const std::string& input, Random& random) const = 0;
};

}  // namespace grader::inline problem
