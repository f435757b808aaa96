#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/problem/problem.h"

namespace grader::inline problem {

// One walk from a failing input through simpler ones. One thread at a time calls it.
class Reduction {
 public:
  virtual ~Reduction() = default;

  // The next candidates, the most promising first; none once nothing is left to try. They are
  // run in parallel up to the first that still fails, so a long list costs little. The caller
  // skips any that is not smaller than the current input or was run before.
  virtual std::vector<std::string> propose() = 0;

  // Lead `index` of the last proposal still fails, and is now the current input. Calling
  // propose() again without this means that none of them did.
  virtual void adopt(size_t index) = 0;
};

// Proposes smaller inputs.
class Simplifier {
 public:
  virtual ~Simplifier() = default;

  virtual std::unique_ptr<Reduction> reduce(const std::string& input) const = 0;

  // The case to run for a candidate, or nothing if it turns out to be invalid. This is the place
  // for costly validation: any thread calls it, and only for candidates about to be run.
  virtual std::optional<Case> admit(const std::string& candidate) const {
    return Case{.input = candidate};
  }
};

}  // namespace grader::inline problem
