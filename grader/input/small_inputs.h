#pragma once

#include <string>
#include <vector>

#include "grader/input/description.h"
#include "grader/problem/enumerator.h"

namespace grader {

// Every input of a description's smallest sizes, for as many sizes as a few thousand inputs
// cover. A wide range of values leaves it empty.
class SmallInputs : public Enumerator {
 public:
  explicit SmallInputs(const Description& description);

  const std::vector<Tier>& tiers() const override { return tiers_; }
  std::string input_at(uint64_t index) const override { return inputs_.at(index); }
  uint64_t count() const { return inputs_.size(); }

 private:
  std::vector<Tier> tiers_;
  std::vector<std::string> inputs_;
};

}  // namespace grader
