#include "grader/input/generate.h"

#include <array>
#include <bit>

#include "grader/input/record.h"

namespace grader::input {
namespace {

constexpr int kMostAttempts = 300;

// The part of `bounds` within `reach` of its value nearest to zero.
Interval near_zero(Interval bounds, uint64_t reach) {
  const __int128_t centre = bounds.nearest(0);
  return {static_cast<int64_t>(std::max<__int128_t>(bounds.low, centre - reach)),
          static_cast<int64_t>(std::min<__int128_t>(bounds.high, centre + reach))};
}

}  // namespace

int64_t RecordGenerator::value(Interval bounds) {
  if (bounds.span() == 0) return bounds.low;
  if (spread == Spread::kNearZero) {
    bounds = near_zero(bounds, random.chance(0.5) ? 3 : 9);
  } else if (random.chance(0.125)) {
    return random.pick(
        std::array{bounds.low, bounds.high, bounds.low + 1, bounds.high - 1, bounds.nearest(0)});
  } else if (spread == Spread::kAnyMagnitude) {
    bounds = near_zero(bounds, bounds.span() >> random.below(std::bit_width(bounds.span())));
  }
  return random.between(bounds.low, bounds.high);
}

std::vector<int64_t> RecordGenerator::values(size_t count, Interval bounds, Pattern pattern) {
  const int64_t usual = pattern == Pattern::kLowest    ? bounds.low
                        : pattern == Pattern::kHighest ? bounds.high
                                                       : value(bounds);
  std::vector<int64_t> drawn(count, usual);
  if (pattern == Pattern::kLowest || pattern == Pattern::kHighest || pattern == Pattern::kEqual)
    return drawn;
  for (int64_t& item : drawn) {
    if (pattern == Pattern::kExtremes) {
      item = random.chance(0.5) ? bounds.low : bounds.high;
    } else if (pattern != Pattern::kLopsided || random.chance(0.4)) {
      item = value(bounds);
    }
  }
  if (pattern == Pattern::kAscending) std::ranges::sort(drawn);
  if (pattern == Pattern::kDescending) std::sort(drawn.rbegin(), drawn.rend());
  return drawn;
}

Record RecordGenerator::block(const Fields& fields) {
  Record record(fields.size());
  for (size_t i = 0; i < fields.size(); ++i) fields[i]->generate(*this, record[i]);
  return record;
}

void RecordGenerator::spend(const Field& field, __int128_t values) {
  if (values > room) throw DeadEnd{&field, "it takes over 2,000,000 values", true};
  room -= static_cast<int64_t>(values);
}

Pattern RecordGenerator::choose_pattern() {
  if (recipe.pattern) return *recipe.pattern;
  if (random.chance(0.55)) return Pattern::kRandom;
  return static_cast<Pattern>(random.between(1, static_cast<int>(Pattern::kLopsided)));
}

int64_t RecordGenerator::choose_count(Interval bounds) {
  const auto reach = static_cast<int64_t>(std::min<uint64_t>(bounds.span(), recipe.size));
  // When the counts cannot all be large, some are so at the cost of the others.
  if (retry && random.chance(0.3)) return bounds.low;
  const bool largest = recipe.pattern || random.chance(0.4);
  return bounds.low + (largest ? reach : random.between(0, reach));
}

int64_t RecordGenerator::choose_length(const Field& field) {
  const Interval lengths = field.possible_lengths(*this);
  if (lengths.empty()) throw DeadEnd{&field, "its length is negative"};
  return choose_count(lengths);
}

std::string generate_input(const Description& description, Recipe recipe, uint64_t seed) {
  Random random(seed);
  DeadEnd obstacle{description.fields.back().get(), "its limits contradict each other"};
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    try {
      RecordGenerator generator{Scope(description.slots), recipe, random, attempt > 0};
      const Record record = generator.block(description.fields);
      if (auto input = write_if_valid(description, record)) return *input;
      obstacle.too_large = false;
    } catch (const DeadEnd& dead_end) {
      obstacle = dead_end;
    }
    if (obstacle.too_large && attempt % 2 == 1) recipe.size /= 2;
    if (!obstacle.too_large && attempt % 4 == 3)
      recipe.size = std::min(recipe.size + 1 + recipe.size / 4, kMostGeneratedValues);
    if (attempt == kMostAttempts / 4) recipe.pattern.reset();
  }
  obstacle.field->source.fail(std::string("no input could be generated, because ") +
                              obstacle.cause);
}

}  // namespace grader::input
