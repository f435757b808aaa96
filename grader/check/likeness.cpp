#include "grader/check/likeness.h"

#include <algorithm>
#include <cmath>

namespace grader {
namespace {

double share_within(const TraitBound& bound, const Likeness::Profiles& inputs) {
  const auto within = std::count_if(inputs.begin(), inputs.end(),
                                    [&](const Profile* input) { return bound.holds(*input); });
  return static_cast<double>(within + 1) / static_cast<double>(inputs.size() + 1);
}

}  // namespace

Likeness::Likeness(const Profiles& failing, Profiles passing) : passing_(std::move(passing)) {
  for (size_t trait = 0; trait < failing.front()->traits.size(); ++trait) {
    const auto [lowest, highest] = std::minmax_element(
        failing.begin(), failing.end(),
        [&](const Profile* a, const Profile* b) { return a->traits[trait] < b->traits[trait]; });
    for (const TraitBound bound : {TraitBound{trait, true, (*lowest)->traits[trait]},
                                   TraitBound{trait, false, (*highest)->traits[trait]}}) {
      const double weight = -std::log(share_within(bound, passing_));
      if (weight > 0) bounds_.push_back({bound, weight});
    }
  }
}

double Likeness::distance(const Profile& input) const {
  double sum = 0;
  for (const auto& [bound, weight] : bounds_) {
    if (bound.holds(input)) continue;
    // A near miss costs less, which gives hill climbing a slope.
    const double gap = std::abs(input.traits[bound.trait] - bound.value);
    sum += weight * (0.5 + gap / (gap + std::abs(bound.value)));
  }
  return sum;
}

std::vector<Phrase> Likeness::explain(const Explorer& explorer) const {
  constexpr size_t kMostClauses = 2;
  constexpr size_t kFewestPasses = 20;
  // A bound that most passing inputs meet as well says little.
  constexpr double kLargestShare = 0.45;
  std::vector<Phrase> clauses;
  Profiles unexplained = passing_;
  while (clauses.size() < kMostClauses && unexplained.size() >= kFewestPasses) {
    const TraitBound* best = nullptr;
    double least = kLargestShare;
    for (const WeightedBound& candidate : bounds_) {
      const double share = share_within(candidate.bound, unexplained);
      if (share >= least || explorer.explain(candidate.bound).empty()) continue;
      least = share;
      best = &candidate.bound;
    }
    if (best == nullptr) break;
    clauses.push_back(explorer.explain(*best));
    std::erase_if(unexplained, [&](const Profile* input) { return !best->holds(*input); });
  }
  return clauses;
}

}  // namespace grader
