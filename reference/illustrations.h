#pragma once

#include "grader/problem/illustrator.h"
#include "reference/solver.h"

namespace grader::marble {

// Draws the winning tilts, or why there are none, and a printed sequence up to its wrong turn.
class BoardIllustrator : public Illustrator {
 public:
  explicit BoardIllustrator(const Variant& variant) : variant_(variant) {}

  std::vector<Replay> replays(const std::string& input, std::string_view output) const override;

 private:
  Variant variant_;
};

}  // namespace grader::marble
