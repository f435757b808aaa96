#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/base/phrase.h"
#include "grader/base/random.h"

namespace grader {

// How an input behaves under the reference. Every input has the same number of traits.
struct Profile {
  int64_t size = 0;
  std::vector<int> traits;
};

// A trait's value is at least, or at most, `value`.
struct TraitBound {
  size_t trait = 0;
  bool at_least = true;
  int value = 0;

  bool holds(const Profile& input) const {
    return at_least ? input.traits[trait] >= value : input.traits[trait] <= value;
  }
};

// Describes and varies inputs, far more cheaply than a submission runs. It returns only valid ones.
class Explorer {
 public:
  virtual ~Explorer() = default;

  virtual Profile describe(const std::string& input) const = 0;

  // The bound as a clause about several inputs ("all need ..."), or empty if it would not help.
  virtual Phrase explain(const TraitBound& bound) const = 0;

  // A similar input of the same size.
  virtual std::string vary(const std::string& input, Random& random) const = 0;

  // A similar input of smaller size, or `input` if there is none.
  virtual std::string squeeze(const std::string& input, Random& random) const = 0;

  // A similar input of larger size, or `input` if there is none.
  virtual std::string stretch(const std::string& input, Random& random) const = 0;

  // For each of many behaviours, the smallest input known to show it. In ascending size.
  virtual const std::vector<std::string>& landmarks() const = 0;
};

}  // namespace grader
