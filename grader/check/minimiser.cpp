#include "grader/check/minimiser.h"

#include <algorithm>

#include "grader/check/lookalikes.h"
#include "grader/problem/enumerator.h"
#include "grader/problem/simplifier.h"

namespace grader {
namespace {

constexpr uint64_t kQuickRuns = 200;

}  // namespace

Minimiser::Minimiser(Bench& bench, const Theory& theory, const Symptom& symptom, Case start,
                     Budget& budget, double time_share)
    : bench_(bench),
      theory_(theory),
      symptom_(symptom),
      budget_(budget),
      time_share_(time_share),
      trail_{std::move(start)},
      size_(bench.problem.size(trail_.back().input)) {}

void Minimiser::run_quickly() {
  try_landmarks();
  take_local_steps();
  try_every_smaller_input(kQuickRuns);
}

void Minimiser::run_thoroughly() {
  // A short proof settles the matter. A long one is worth starting only if it can finish.
  constexpr uint64_t kShortProofRuns = 3000;
  try_every_smaller_input(theory_.can_foresee(symptom_) ? kQuickRuns : kShortProofRuns);
  if (minimality() != Minimality::kProven) try_lookalikes();
  try_every_smaller_input(budget_.runs_left());
}

Minimality Minimiser::minimality() const {
  if (cleared_below_ >= size() && smallest_unjudged_ >= size()) return Minimality::kProven;
  return locally_minimal_ ? Minimality::kLocal : Minimality::kBudget;
}

// Adopts the first input that has the symptom and is simpler than the current one.
ProbeResult Minimiser::try_inputs(const std::vector<std::string>& inputs,
                                  const std::function<bool(const std::string&)>& eligible) {
  const auto improves = [&](const Observation& seen) {
    return seen.failed() && seen.size < size_ && theory_.shows(seen, symptom_);
  };
  const ProbeResult result = bench_.probe({inputs, improves, eligible, time_share_}, budget_);
  if (result.hit != nullptr) {
    constexpr size_t kTrailLength = 4;
    if (trail_.size() == kTrailLength) trail_.erase(trail_.begin());
    trail_.push_back(result.hit->test.value_or(Case{.input = inputs[result.index]}));
    size_ = result.hit->size;
    locally_minimal_ = false;
  }
  return result;
}

// With a model, those on which it foresees the symptom; without, the smallest few.
void Minimiser::try_landmarks() {
  const Explorer* explorer = bench_.problem.explorer();
  if (explorer == nullptr) return;
  const std::vector<std::string>& all = explorer->landmarks();
  const auto end = std::partition_point(all.begin(), all.end(), [&](const std::string& input) {
    return bench_.problem.size(input).front() <= size();
  });
  std::vector<std::string> chosen;
  for (auto input = all.begin(); input != end && chosen.size() < kQuickRuns; ++input) {
    if (!theory_.can_foresee(symptom_) || theory_.foresees(*input, symptom_))
      chosen.push_back(*input);
  }
  // A slow program must have time left for local steps.
  const double reserve = budget_.seconds_left() * 2 / 3;
  try_inputs(chosen, [&](const std::string& input) {
    return budget_.seconds_left() > reserve && bench_.problem.size(input) < size_;
  });
}

void Minimiser::take_local_steps() {
  const Simplifier* simplifier = bench_.problem.simplifier();
  if (simplifier == nullptr || locally_minimal_) return;
  const std::unique_ptr<Reduction> reduction = simplifier->reduce(trail_.back().input);
  const auto simpler = [&](const std::string& input) { return bench_.problem.size(input) < size_; };
  while (budget_.seconds_left() > 0) {
    const std::vector<std::string> candidates = reduction->propose();
    locally_minimal_ = candidates.empty();
    if (locally_minimal_) return;
    const ProbeResult result = try_inputs(candidates, simpler);
    if (!result.complete) return;
    if (result.hit != nullptr) reduction->adopt(result.index);
  }
}

// Whether a run of this input could have shown the symptom.
bool Minimiser::was_judged(const std::string& input) const {
  const Observation* seen = bench_.ledger.find(input);
  return seen != nullptr && !seen->refused && !seen->cut_short &&
         (seen->verdict != Verdict::kUnchecked || symptom_.verdict != Verdict::kWA);
}

// Goes up through the sizes while the count of inputs so far stays within `most_runs`.
void Minimiser::try_every_smaller_input(uint64_t most_runs) {
  const Enumerator* enumerator = bench_.problem.enumerator();
  if (enumerator == nullptr) return;
  for (const Enumerator::Tier& tier : enumerator->tiers()) {
    if (cleared_below_ > tier.size) continue;
    cleared_below_ = tier.size;
    if (tier.size >= size() || tier.end > most_runs) return;
    std::vector<std::string> inputs;
    for (uint64_t index = tier.begin; index < tier.end; ++index)
      inputs.push_back(enumerator->input_at(index));
    const ProbeResult result = try_inputs(inputs, [](const std::string&) { return true; });
    if (result.hit != nullptr) take_local_steps();
    if (result.hit != nullptr || !result.complete) return;
    cleared_below_ = tier.size + 1;
    if (!std::ranges::all_of(inputs, [&](const std::string& input) { return was_judged(input); }))
      smallest_unjudged_ = std::min(smallest_unjudged_, tier.size);
  }
}

void Minimiser::try_lookalikes() {
  if (bench_.problem.explorer() == nullptr) return;
  const bool modelled = theory_.can_foresee(symptom_);
  // The landmarks already hold the smallest known input for each model.
  const int patience = modelled ? 5 : 45;
  const auto promising = [&](const std::string& input) {
    return !modelled || theory_.foresees(input, symptom_);
  };
  Lookalikes lookalikes(bench_, theory_, symptom_);
  for (int idle_rounds = 0; idle_rounds < patience && !budget_.spent() && cleared_below_ < size();
       ++idle_rounds) {
    const int64_t before = size();
    const std::vector<std::string> round = lookalikes.propose(before);
    while (try_inputs(round, promising).hit != nullptr) take_local_steps();
    if (size() < before) idle_rounds = -1;
  }
}

}  // namespace grader
