#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace grader::inline problem {

// Lists every valid input of the smallest sizes, which is what a proof of minimality runs.
class Enumerator {
 public:
  // The inputs of one size have the indices from `begin` up to `end`.
  struct Tier {
    int64_t size = 0;
    uint64_t begin = 0;
    uint64_t end = 0;
  };

  virtual ~Enumerator() = default;

  // From the smallest possible size upwards, leaving none out.
  virtual const std::vector<Tier>& tiers() const = 0;
  virtual std::string input_at(uint64_t index) const = 0;
};

}  // namespace grader::inline problem
