#include "grader/minimise/minimiser.h"

#include <algorithm>

#include "grader/minimise/nearby_inputs.h"
#include "grader/minimise/similar_inputs.h"
#include "grader/problem/enumerator.h"
#include "grader/problem/simplifier.h"

namespace grader::minimise {
namespace {

constexpr uint64_t kQuickRuns = 200;
// Up to this size every step counts, however small.
constexpr int64_t kSmallSize = 100;
// Steps on a larger input have stalled once this many in a row have not gained a tenth.
constexpr size_t kStalledSteps = 150;

bool gains_much(const Size& from, const Size& to) {
  const auto [before, after] = std::ranges::mismatch(from, to);
  if (before == from.end() || after == to.end() || *after > *before) return false;
  return *before <= kSmallSize || *after <= *before - *before / 10;
}

class Minimiser {
 public:
  Minimiser(search::Executor& executor, const Target& target, Case start, search::Budget& budget,
            MinimiseOptions options)
      : executor_(executor),
        problem_(executor.problem()),
        target_(target),
        budget_(budget),
        options_(options),
        trail_{std::move(start)},
        size_(problem_.size(trail_.back().input)),
        looseness_(looseness_of(trail_.back().input)) {}

  Minimised run();

 private:
  int64_t size() const { return size_.front(); }
  size_t looseness_of(const std::string& input) const {
    return problem_.looseness({.input = input});
  }
  bool promising(const std::string& input) const {
    return !target_.predicts || target_.predicts(input);
  }
  Minimality minimality() const;
  search::BatchResult try_inputs(const std::vector<std::string>& inputs,
                                 const std::function<bool(const std::string&)>& eligible);
  void try_seed_inputs();
  void take_local_steps(bool until_stalled = false);
  bool was_judged(const std::string& input) const;
  bool proof_fits_in(uint64_t runs) const;
  void try_every_smaller_input(uint64_t most_runs);
  void try_similar_inputs();
  void try_nearby_inputs();

  search::Executor& executor_;
  const Problem& problem_;
  const Target& target_;
  search::Budget& budget_;
  const MinimiseOptions options_;
  std::vector<Case> trail_;
  Size size_;
  // It never grows: a failure under a tighter guess is worth more than a smaller one.
  size_t looseness_;
  // The walk from the current input, if one has begun.
  std::unique_ptr<Reduction> reduction_;
  bool locally_minimal_ = false;
  // Every input below this size was tried, and none was seen to show the target.
  std::optional<int64_t> cleared_below_;
  int64_t smallest_unjudged_ = INT64_MAX;
};

Minimised Minimiser::run() {
  try_seed_inputs();
  take_local_steps(options_.thorough || options_.rough);
  if (options_.rough && !locally_minimal_) return {trail_, minimality()};
  if (options_.thorough && !locally_minimal_) {
    // Fine steps on a large input cost the most and gain the least, so they come last.
    try_nearby_inputs();
    take_local_steps();
  }
  try_every_smaller_input(kQuickRuns);
  if (options_.thorough) {
    // A short proof settles the matter. A long one is worth starting only if it can finish.
    constexpr uint64_t kShortProofRuns = 3000;
    try_every_smaller_input(target_.predicts ? kQuickRuns : kShortProofRuns);
    if (minimality() != Minimality::kProven) {
      try_similar_inputs();
      try_nearby_inputs();
      take_local_steps();
    }
    // Where failures can be predicted, the only use of running all the rest is a proof.
    if (!target_.predicts || proof_fits_in(budget_.runs_left()))
      try_every_smaller_input(budget_.runs_left());
  }
  return {trail_, minimality()};
}

Minimality Minimiser::minimality() const {
  if (cleared_below_ >= size() && smallest_unjudged_ >= size()) return Minimality::kProven;
  return locally_minimal_ ? Minimality::kLocal : Minimality::kBudget;
}

// Adopts the first input that shows the target and is simpler than the current one.
search::BatchResult Minimiser::try_inputs(const std::vector<std::string>& inputs,
                                          const std::function<bool(const std::string&)>& eligible) {
  const auto improves = [&](const search::LoggedRun& seen) {
    return seen.failed() && seen.size < size_ && target_.shows(seen);
  };
  const auto allowed = [&](const std::string& input) {
    return eligible(input) && looseness_of(input) <= looseness_;
  };
  const search::BatchResult result =
      executor_.run({inputs, improves, allowed, options_.time_share}, budget_);
  if (result.hit != nullptr) {
    constexpr size_t kTrailLength = 4;
    if (trail_.size() == kTrailLength) trail_.erase(trail_.begin());
    trail_.push_back(result.hit->test.value_or(Case{.input = inputs[result.index]}));
    size_ = result.hit->size;
    looseness_ = looseness_of(trail_.back().input);
    locally_minimal_ = false;
    reduction_.reset();
  }
  return result;
}

// Those that are predicted to fail or, with no prediction, the smallest few.
void Minimiser::try_seed_inputs() {
  const std::span<const std::string> all = problem_.seed_inputs();
  const auto end = std::partition_point(all.begin(), all.end(), [&](const std::string& input) {
    return problem_.size(input).front() <= size();
  });
  std::vector<std::string> chosen;
  for (auto input = all.begin(); input != end && chosen.size() < kQuickRuns; ++input) {
    if (promising(*input)) chosen.push_back(*input);
  }
  // A slow program must have time left for local steps.
  const double reserve = budget_.seconds_left() * 2 / 3;
  try_inputs(chosen, [&](const std::string& input) {
    return budget_.seconds_left() > reserve && problem_.size(input) < size_;
  });
}

void Minimiser::take_local_steps(bool until_stalled) {
  const Simplifier* simplifier = problem_.simplifier();
  if (simplifier == nullptr || locally_minimal_) return;
  std::unique_ptr<Reduction> reduction =
      reduction_ ? std::move(reduction_) : simplifier->reduce(trail_.back().input);
  bool passed_over = false;
  const auto simpler = [&](const std::string& input) {
    const Size candidate = problem_.size(input);
    if (candidate >= size_) return false;
    const bool worth_a_run = !options_.rough || gains_much(size_, candidate);
    passed_over |= !worth_a_run;
    return worth_a_run;
  };
  Size milestone = size_;
  size_t idle_steps = 0;
  while (budget_.seconds_left() > 0) {
    if (until_stalled && size() > kSmallSize && idle_steps >= kStalledSteps) {
      reduction_ = std::move(reduction);
      return;
    }
    const std::vector<std::string> candidates = reduction->propose();
    locally_minimal_ = candidates.empty() && !passed_over;
    if (candidates.empty()) return;
    const size_t looseness = looseness_;
    const search::BatchResult result = try_inputs(candidates, simpler);
    if (!result.complete) return;
    idle_steps += result.hit != nullptr ? result.index + 1 : candidates.size();
    if (result.hit == nullptr) continue;
    if (looseness_ < looseness) {
      reduction = simplifier->reduce(trail_.back().input);
    } else {
      reduction->adopt(result.index);
    }
    passed_over = false;
    if (gains_much(milestone, size_)) {
      milestone = size_;
      idle_steps = 0;
    }
  }
}

// Whether a run of this input could have shown the target.
bool Minimiser::was_judged(const std::string& input) const {
  const search::LoggedRun* seen = executor_.log().find(input);
  return seen != nullptr && !seen->refused && !seen->cut_short &&
         (seen->verdict != judge::Verdict::kUnchecked || target_.verdict != judge::Verdict::kWA);
}

bool Minimiser::proof_fits_in(uint64_t runs) const {
  const Enumerator* enumerator = problem_.enumerator();
  return enumerator != nullptr &&
         std::ranges::any_of(enumerator->tiers(), [&](const Enumerator::Tier& tier) {
           return tier.size >= size() && tier.begin <= runs;
         });
}

// Goes up through the sizes while the count of inputs so far stays within `most_runs`.
void Minimiser::try_every_smaller_input(uint64_t most_runs) {
  const Enumerator* enumerator = problem_.enumerator();
  if (enumerator == nullptr) return;
  for (const Enumerator::Tier& tier : enumerator->tiers()) {
    if (cleared_below_ > tier.size) continue;
    cleared_below_ = tier.size;
    if (tier.size >= size() || tier.end > most_runs) return;
    std::vector<std::string> inputs;
    for (uint64_t index = tier.begin; index < tier.end; ++index)
      inputs.push_back(enumerator->input_at(index));
    const search::BatchResult result = try_inputs(inputs, [](const std::string&) { return true; });
    if (result.hit != nullptr) take_local_steps();
    if (result.hit != nullptr || !result.complete) return;
    cleared_below_ = tier.size + 1;
    if (!std::ranges::all_of(inputs, [&](const std::string& input) { return was_judged(input); }))
      smallest_unjudged_ = std::min(smallest_unjudged_, tier.size);
  }
}

void Minimiser::try_similar_inputs() {
  if (problem_.mutator() == nullptr || problem_.feature_extractor() == nullptr) return;
  // The seed inputs already hold the smallest known input for each prediction.
  const int patience = target_.predicts ? 5 : 45;
  const auto eligible = [&](const std::string& input) { return promising(input); };
  SimilarInputs similar(executor_, target_);
  for (int idle_rounds = 0; idle_rounds < patience && !budget_.spent() && cleared_below_ < size();
       ++idle_rounds) {
    const int64_t before = size();
    const std::vector<std::string> round = similar.propose(before);
    while (try_inputs(round, eligible).hit != nullptr) take_local_steps();
    if (size() < before) idle_rounds = -1;
  }
}

void Minimiser::try_nearby_inputs() {
  if (problem_.mutator() == nullptr || problem_.simplifier() == nullptr ||
      problem_.feature_extractor() != nullptr) {
    return;
  }
  const auto eligible = [](const std::string&) { return true; };
  NearbyInputs nearby(executor_, target_);
  // The fewer values there are, the fewer smaller inputs; the more, the dearer each run.
  const auto patience = [&] { return size() > kSmallSize ? 2 : std::min<int64_t>(size() - 1, 30); };
  for (int idle_rounds = 0; idle_rounds < patience() && !budget_.spent() && cleared_below_ < size();
       ++idle_rounds) {
    const int64_t before = size();
    if (try_inputs(nearby.propose(trail_.back().input), eligible).hit != nullptr)
      take_local_steps(true);
    if (size() < before) idle_rounds = -1;
  }
}

}  // namespace

Minimised minimise(search::Executor& executor, const Target& target, Case start,
                   search::Budget& budget, MinimiseOptions options) {
  return Minimiser(executor, target, std::move(start), budget, options).run();
}

}  // namespace grader::minimise
