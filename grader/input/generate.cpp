#include "grader/input/generate.h"

#include <array>
#include <bit>
#include <cmath>

#include "grader/input/evaluation.h"
#include "grader/input/record.h"

namespace grader::input {
namespace {

constexpr int kMostAttempts = 300;
constexpr int kMostBlockAttempts = 50;
constexpr int64_t kSmallRoom = 1000;

// The part of `bounds` within `reach` of its value nearest to zero.
Interval near_zero(Interval bounds, uint64_t reach) {
  const __int128_t centre = bounds.nearest(0);
  return {static_cast<int64_t>(std::max<__int128_t>(bounds.low, centre - reach)),
          static_cast<int64_t>(std::min<__int128_t>(bounds.high, centre + reach))};
}

// The constant that `term` divides by something that rests on the count in `slot`.
std::optional<int64_t> dividend_over(size_t slot, const Term& term) {
  if (term.kind == Term::Kind::kDivide &&
      std::ranges::count(Expression(term.operands[1]).slots(), slot) > 0) {
    return Expression(term.operands[0]).constant();
  }
  for (const Term& operand : term.operands) {
    if (const auto dividend = dividend_over(slot, operand)) return dividend;
  }
  return std::nullopt;
}

// The budget that `count` shares with a length among `fields`, as in `1..500000/n`.
std::optional<int64_t> budget_of(const Field& count, const Fields& fields) {
  if (!count.is_count) return std::nullopt;
  for (const auto& field : fields) {
    auto budget = dividend_over(count.slot, field->length.high.root());
    if (!budget && field->is_count)
      budget = dividend_over(count.slot, field->domain.range.high.root());
    if (!budget) budget = budget_of(count, field->block);
    for (const Fields& form : field->forms) budget = budget ? budget : budget_of(count, form);
    if (budget) return budget;
  }
  return std::nullopt;
}

}  // namespace

bool shares_a_budget(const Fields& fields) {
  return std::ranges::any_of(fields, [&](const auto& field) {
    return (field->total && (field->is_count || field->free_length)) || budget_of(*field, fields) ||
           shares_a_budget(field->block) || std::ranges::any_of(field->forms, shares_a_budget);
  });
}

int64_t RecordGenerator::parts_of(int64_t budget) const {
  const auto root = static_cast<int64_t>(std::sqrt(std::max<int64_t>(budget, 1)));
  return std::max<int64_t>(budget / std::min(recipe.part_length, root), 1);
}

int64_t RecordGenerator::value(Interval bounds) {
  if (bounds.span() == 0) return bounds.low;
  if (recipe.reach > 0) {
    bounds = near_zero(bounds, recipe.reach);
  } else if (spread == Spread::kNearZero) {
    bounds = near_zero(bounds, random.chance(0.5) ? 3 : 9);
  } else if (recipe.part_length == 0 && random.chance(0.125)) {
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
  // What each field takes from its total, once the whole block stands.
  std::map<size_t, int64_t> shares;
  for (size_t i = 0; i < fields.size(); ++i) {
    try {
      enter(*fields[i], record[i]);
      fields[i]->generate(*this, record[i]);
      if (const auto budget =
              recipe.part_length > 0 ? budget_of(*fields[i], fields) : std::nullopt) {
        int64_t& count = record[i].cells[0];
        count = fields[i]->domain.nearest(record[i].range, std::min(count, parts_of(*budget)));
      }
    } catch (const TooManySteps&) {
      steps += recipe.most_steps / 8;
      throw DeadEnd{fields[i].get(), "its loops take too many steps", true, true};
    }
    // A condition may have changed the values before it.
    for (size_t k = fields[i]->has_values() ? i : 0; k <= i; ++k) {
      if (fields[k]->total) shares[fields[k]->slot] = fields[k]->share(record[k]);
    }
  }
  for (const auto& [slot, share] : shares) allowances[slot].first -= share;
  return record;
}

Record RecordGenerator::inner_block(const Fields& fields) {
  const int64_t room_before = room;
  const int64_t own_round = round;
  const Recipe original = recipe;
  for (int attempt = 1;; ++attempt) {
    round = own_round;
    try {
      Record record = block(fields);
      recipe = original;
      return record;
    } catch (const DeadEnd& dead_end) {
      recipe = original;
      if (!dead_end.unmet || attempt == kMostBlockAttempts || steps_left() < 0) throw;
      room = room_before;
      recipe = {.size = attempt % 2 == 1 ? original.size >> attempt / 2 : original.size + attempt,
                .most_steps = original.most_steps,
                .most_draws = original.most_draws};
    }
  }
}

Interval RecordGenerator::within_total(const Field& field, Interval range) {
  if (!field.total) return range;
  const auto [allowance, later_rounds] = allowances[field.slot];
  __int128_t spare = allowance - __int128_t{range.low} * later_rounds;
  if (spare < range.low) throw DeadEnd{&field, "its total is too low", true};
  if (recipe.part_length > 0) spare = allowance / (later_rounds + 1);
  return {range.low, static_cast<int64_t>(std::min<__int128_t>(range.high, spare))};
}

void RecordGenerator::spend(const Field& field, __int128_t values) {
  if (values > room) throw DeadEnd{&field, "it takes over 2,000,000 values", true};
  draws += std::max<int64_t>(static_cast<int64_t>(values), 1);
  if (draws > recipe.most_draws / 8) throw DeadEnd{&field, "it takes too many tries", true};
  room -= static_cast<int64_t>(values);
}

Pattern RecordGenerator::choose_pattern(const Field& field) {
  if (const auto habit = habit_of(field))
    return static_cast<Pattern>(habit->choice(static_cast<int>(Pattern::kLopsided) + 1));
  if (recipe.pattern) return *recipe.pattern;
  if (random.chance(0.55)) return Pattern::kRandom;
  return static_cast<Pattern>(random.between(1, static_cast<int>(Pattern::kLopsided)));
}

int64_t RecordGenerator::choose_count(const Field& field, Interval bounds) {
  const auto reach = static_cast<int64_t>(std::min<uint64_t>(bounds.span(), recipe.size));
  // When the counts cannot all be large, some are so at the cost of the others.
  if (retry && random.chance(0.3)) return bounds.low;
  if (const auto habit = habit_of(field)) return bounds.low + habit->count(reach);
  const bool largest = recipe.pattern || random.chance(0.4);
  return bounds.low + (largest ? reach : random.between(0, reach));
}

int64_t RecordGenerator::choose_length(const Field& field) {
  const Interval lengths = field.possible_lengths(*this);
  if (lengths.empty()) throw DeadEnd{&field, "its length is negative"};
  return choose_count(field, within_total(field, lengths));
}

std::string generate_input(const Description& description, Recipe recipe, uint64_t seed) {
  Random random(seed);
  DeadEnd obstacle{description.fields.back().get(), "its limits contradict each other"};
  std::optional<DeadEnd> unmet;
  int64_t wanted_size = recipe.size;
  int64_t steps = 0;
  int64_t draws = 0;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    if (steps >= recipe.most_steps || draws >= recipe.most_draws) break;
    RecordGenerator generator{Scope(description.slots), recipe, random, attempt > 0};
    try {
      const Record record = generator.block(description.fields);
      if (auto input = write_if_valid(description, record)) return *input;
      obstacle.too_large = obstacle.unmet = false;
    } catch (const DeadEnd& dead_end) {
      obstacle = dead_end;
    }
    steps += generator.steps;
    draws += generator.draws;
    // What is left of the work must go to sizes at which it can succeed.
    if (steps >= recipe.most_steps / 4) wanted_size = std::min<int64_t>(wanted_size, 100);
    if (draws >= recipe.most_draws / 2) {
      wanted_size = std::min<int64_t>(wanted_size, 100);
      recipe.size = std::min(recipe.size, wanted_size);
    }
    if (obstacle.unmet) {
      unmet = obstacle;
      // Nothing tells whether a condition wants less or more, so both are tried.
      recipe.size = attempt % 4 == 3
                        ? (wanted_size >> std::min(attempt / 2, 62)) + (int64_t{1} << attempt / 24)
                        : wanted_size >> std::min(attempt / 2 * 2, 62);
      if (attempt >= 2) recipe.pattern.reset();
      continue;
    }
    if (obstacle.too_large && attempt % 2 == 1) recipe.size /= 2;
    // In a small input, it may be the other values that leave so little room.
    if (obstacle.room > kSmallRoom) recipe.size = std::min(recipe.size, obstacle.room / 4 * 3);
    if (!obstacle.too_large && attempt % 4 == 3)
      recipe.size = std::min(recipe.size + 1 + recipe.size / 4, kMostGeneratedValues);
    if (attempt == kMostAttempts / 4) recipe.pattern.reset();
  }
  obstacle = unmet.value_or(obstacle);
  obstacle.field->source.fail(std::string("no input could be generated, because ") +
                              obstacle.cause);
}

}  // namespace grader::input
