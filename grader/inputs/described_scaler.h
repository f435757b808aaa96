#pragma once

#include "grader/input/description.h"
#include "grader/problem/scaler.h"

namespace grader::inputs {

class DescribedScaler : public Scaler {
 public:
  // The descriptions, tightest first, must outlive it. The families keep the first.
  DescribedScaler(std::vector<const input::Description*> descriptions, bool reaches_limits)
      : descriptions_(std::move(descriptions)), reaches_limits_(reaches_limits) {}

  bool reaches_limits() const override { return reaches_limits_; }
  std::optional<std::string> member(uint64_t family, int64_t size, uint64_t seed) const override;
  ScalableInput scalable(const std::string& input) const override;

 private:
  std::vector<const input::Description*> descriptions_;
  bool reaches_limits_;
};

}  // namespace grader::inputs
