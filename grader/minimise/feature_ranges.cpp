#include "grader/minimise/feature_ranges.h"

#include <algorithm>
#include <cmath>

namespace grader::minimise {
namespace {

double share_within(const FeatureBound& bound, const FeatureRanges::Sample& inputs) {
  const auto within = std::count_if(inputs.begin(), inputs.end(),
                                    [&](const Features* input) { return bound.holds(*input); });
  return static_cast<double>(within + 1) / static_cast<double>(inputs.size() + 1);
}

}  // namespace

FeatureRanges::FeatureRanges(const Sample& failing, Sample passing) : passing_(std::move(passing)) {
  for (size_t feature = 0; feature < failing.front()->values.size(); ++feature) {
    const auto [lowest, highest] = std::minmax_element(
        failing.begin(), failing.end(), [&](const Features* a, const Features* b) {
          return a->values[feature] < b->values[feature];
        });
    for (const FeatureBound bound : {FeatureBound{feature, true, (*lowest)->values[feature]},
                                     FeatureBound{feature, false, (*highest)->values[feature]}}) {
      const double weight = -std::log(share_within(bound, passing_));
      if (weight > 0) bounds_.push_back({bound, weight});
    }
  }
}

double FeatureRanges::distance(const Features& input) const {
  double sum = 0;
  for (const auto& [bound, weight] : bounds_) {
    if (bound.holds(input)) continue;
    // A near miss costs less, which gives hill climbing a slope.
    const double gap = std::abs(input.values[bound.feature] - bound.value);
    sum += weight * (0.5 + gap / (gap + std::abs(bound.value)));
  }
  return sum;
}

std::vector<Phrase> FeatureRanges::explain(const FeatureExtractor& extractor) const {
  constexpr size_t kMostClauses = 2;
  constexpr size_t kFewestPasses = 20;
  // A bound that most passing inputs meet as well says little.
  constexpr double kLargestShare = 0.45;
  std::vector<Phrase> clauses;
  Sample unexplained = passing_;
  while (clauses.size() < kMostClauses && unexplained.size() >= kFewestPasses) {
    const FeatureBound* best = nullptr;
    double least = kLargestShare;
    for (const WeightedBound& candidate : bounds_) {
      const double share = share_within(candidate.bound, unexplained);
      if (share >= least || extractor.explain(candidate.bound).empty()) continue;
      least = share;
      best = &candidate.bound;
    }
    if (best == nullptr) break;
    clauses.push_back(extractor.explain(*best));
    std::erase_if(unexplained, [&](const Features* input) { return !best->holds(*input); });
  }
  return clauses;
}

}  // namespace grader::minimise
