#include "grader/inputs/probes.h"

#include <algorithm>
#include <utility>

#include "grader/input/generate.h"

namespace grader::inputs {
namespace {

constexpr infer::Reach kUsualLimits{.count = 200'000, .value = 1'000'000'000};

// It gives nothing once the inputs are too long, or no longer than the `last` of its series.
PendingCase pending_probe(const input::Description& description, input::Recipe recipe,
                          uint64_t seed, const std::shared_ptr<size_t>& last = nullptr) {
  constexpr size_t kLongEnough = 1 << 20;
  return [&description, recipe, seed, last]() -> std::optional<Case> {
    if (last != nullptr && *last > kLongEnough) return std::nullopt;
    try {
      Case test{.name = "probe",
                .input = input::generate_input(description, recipe, seed),
                .origin = Origin::kSearched};
      if (last != nullptr && std::exchange(*last, test.input.size()) >= test.input.size())
        return std::nullopt;
      return test;
    } catch (const UsageError&) {
      return std::nullopt;  // Guessed rules may leave no input of this size.
    }
  };
}

}  // namespace

Probes::Probes(const infer::Ladder& ladder) {
  const infer::Rung& widest = ladder.rungs().back();
  std::string last = widest.text;
  for (int64_t value = 1000; value <= kUsualLimits.value; value *= 100) {
    std::optional<infer::Inferred> wider = ladder.stretched({.value = value});
    if (wider && std::exchange(last, wider->text) != wider->text)
      large_values_.emplace_back(value, std::move(wider->description));
  }
  const bool needs_room = std::ranges::any_of(widest.rules, [](const infer::Rule& rule) {
    return rule.kind == infer::Rule::kDistinct || rule.kind == infer::Rule::kRowsDistinct;
  });
  auto longer = ladder.stretched({kUsualLimits.count, needs_room ? kUsualLimits.value : 0});
  if (longer && longer->text != widest.text) large_counts_ = std::move(longer->description);
  if (auto looser = ladder.without_doubts(); looser && looser->text != widest.text)
    without_doubts_ = std::move(looser->description);
}

std::vector<PendingCase> Probes::without_doubtful_rules(uint64_t seed) const {
  constexpr int64_t kInputs = 60;
  constexpr int64_t kSizes = 6;
  std::vector<PendingCase> made;
  for (int64_t i = 0; without_doubts_ && i < kInputs; ++i)
    made.push_back(pending_probe(*without_doubts_, {1 + i % kSizes, input::Pattern::kRandom},
                                 seed + static_cast<uint64_t>(i)));
  return made;
}

std::vector<std::vector<Probe>> Probes::series(uint64_t seed) const {
  constexpr int64_t kSmallSize = 7;
  constexpr int64_t kMostSteps = 20'000'000;
  using enum input::Pattern;
  std::vector<Probe> values;
  for (const auto& [value, description] : large_values_) {
    for (const input::Pattern pattern : {kRandom, kHighest})
      values.push_back({pending_probe(description, {kSmallSize, pattern}, seed), value});
  }
  if (!large_counts_) return {values};
  std::vector<Probe> counts;
  const auto last = std::make_shared<size_t>(0);
  for (const int64_t count : {100, 1000, 3000, 10'000, 30'000, 100'000, 200'000}) {
    // A recipe's size is how far a count is above its least, which is mostly 1.
    const input::Recipe recipe{.size = count - 1, .pattern = kRandom, .most_steps = kMostSteps};
    counts.push_back({pending_probe(*large_counts_, recipe, seed, last)});
  }
  return {values, counts};
}

}  // namespace grader::inputs
