#pragma once

#include "grader/problem/enumerator.h"
#include "reference/board.h"

namespace grader::marble {

// Every board up to area 30, by area.
class BoardEnumerator : public Enumerator {
 public:
  BoardEnumerator();

  const std::vector<Tier>& tiers() const override { return tiers_; }
  std::string input_at(uint64_t index) const override;

 private:
  struct Shape {
    int rows = 0;
    int columns = 0;
    uint64_t boards = 0;
  };

  std::vector<Shape> shapes_;
  std::vector<Tier> tiers_;
};

}  // namespace grader::marble
