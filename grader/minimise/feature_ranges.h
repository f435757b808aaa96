#pragma once

#include <vector>

#include "grader/problem/features.h"

namespace grader::minimise {

// What some failing inputs have in common and passing ones tend to lack: the range of each feature
// among the failures, weighted by how many passes fall outside it.
class FeatureRanges {
 public:
  using Sample = std::vector<const Features*>;

  // There must be at least one failure.
  FeatureRanges(const Sample& failing, Sample passing);

  // 0 within every range, and more the farther outside the telling ones.
  double distance(const Features& input) const;

  // The one or two bounds that best set the failures apart, in words.
  std::vector<Phrase> explain(const FeatureExtractor& extractor) const;

 private:
  struct WeightedBound {
    FeatureBound bound;
    double weight = 0;
  };

  Sample passing_;
  std::vector<WeightedBound> bounds_;
};

}  // namespace grader::minimise
