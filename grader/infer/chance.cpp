#include "grader/infer/chance.h"

#include <cmath>
#include <map>

namespace grader::infer {
namespace {

struct Likelihood {
  // That a statement has the rule, against that it has not, before any sample is seen.
  double odds;
  // That one unit of support obeys it all the same. People write round numbers in rising order, so
  // this is more than it would be for random values.
  double chance;
};

// The other kinds, such as trees and borders, hardly arise by chance.
const std::map<Rule::Kind, Likelihood> kLikelihoods = {
    {Rule::kEquals, {0.05, 0.25}},     {Rule::kAtLeast, {0.2, 0.5}},
    {Rule::kMoreThan, {0.45, 0.75}},   {Rule::kAtMost, {0.13, 0.5}},
    {Rule::kLessThan, {0.3, 0.75}},    {Rule::kMultiple, {0.03, 0.45}},
    {Rule::kEven, {0.04, 0.6}},        {Rule::kOdd, {0.04, 0.5}},
    {Rule::kSorted, {0.1, 0.67}},      {Rule::kDescending, {0.03, 0.6}},
    {Rule::kRowsSorted, {0.1, 0.67}},  {Rule::kRowsDescending, {0.03, 0.6}},
    {Rule::kDistinct, {0.3, 0.8}},     {Rule::kRowsDistinct, {0.3, 0.8}},
    {Rule::kPermutation, {0.4, 0.75}}, {Rule::kAcyclic, {0.15, 0.5}},
    {Rule::kDiffer, {0.3, 0.8}},       {Rule::kTotal, {0.15, 0.2}},
    {Rule::kConnected, {0.6, 0.7}},    {Rule::kCondition, {0.15, 0.85}}};

bool has_odds_below(const Rule& rule, double odds) {
  const auto found = kLikelihoods.find(rule.kind);
  if (rule.source != Source::kSamples || rule.is_customary || found == kLikelihoods.end())
    return false;
  return found->second.odds <
         odds * std::pow(found->second.chance, static_cast<double>(rule.support));
}

}  // namespace

bool is_coincidence(const Rule& rule) { return has_odds_below(rule, 1); }

bool is_doubtful(const Rule& rule) { return has_odds_below(rule, 5); }

}  // namespace grader::infer
