#pragma once

#include <string>

#include "grader/base/random.h"
#include "grader/problem/tracer.h"

namespace grader::inline problem {

// Makes inputs that are like a given one, for Problem::admit_to_search to take or leave. Each
// gives `input` itself if there is none.
class Mutator {
 public:
  virtual ~Mutator() = default;

  // Of the same size.
  virtual std::string vary(const std::string& input, Random& random) const = 0;
  virtual std::string shrink(const std::string& input, Random& random) const = 0;
  virtual std::string grow(const std::string& input, Random& random) const = 0;

  // Any of those, or an edit that plants the hints or takes a part of `other`.
  virtual std::string mutate(const std::string& input, const std::string& /*other*/,
                             const Hints& /*hints*/, Random& random) const {
    return vary(input, random);
  }
};

}  // namespace grader::inline problem
