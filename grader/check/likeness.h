#pragma once

#include <vector>

#include "grader/problem/explorer.h"

namespace grader {

// What some failing inputs have in common and passing ones tend to lack: the range of each trait
// among the failures, weighted by how many passes fall outside it.
class Likeness {
 public:
  using Profiles = std::vector<const Profile*>;

  // There must be at least one failure.
  Likeness(const Profiles& failing, Profiles passing);

  // 0 within every range, and more the farther outside the telling ones.
  double distance(const Profile& input) const;

  // The one or two bounds that best set the failures apart, in words.
  std::vector<Phrase> explain(const Explorer& explorer) const;

 private:
  struct WeightedBound {
    TraitBound bound;
    double weight = 0;
  };

  Profiles passing_;
  std::vector<WeightedBound> bounds_;
};

}  // namespace grader
