#pragma once

#include "grader/base/random.h"
#include "grader/input/description.h"
#include "grader/input/family.h"

namespace grader::input {

// No generated input has more values than this.
inline constexpr int64_t kMostGeneratedValues = 2'000'000;

// How the values of one array, or the edges of one tree, stand to each other.
enum class Pattern {
  kRandom,
  kLowest,      // A star round the first node.
  kHighest,     // A path through shuffled nodes.
  kAscending,   // A path in order.
  kDescending,  // A star round any node.
  kEqual,       // A binary tree.
  kExtremes,    // Only the two ends of the range; a caterpillar.
  kLopsided,    // Mostly one value; a deep tree.
};

struct Recipe {
  // Each count is at most this far above its least.
  int64_t size = 0;
  // With a pattern, every count is as large as `size` allows and every part follows the pattern.
  std::optional<Pattern> pattern;
  // Unless 0: where a count and a length share a budget, it is split evenly into parts of this
  // length, or of its square root if that is less. Values then favour no boundary.
  int64_t part_length = 0;
  // Of work on conditions, over all attempts.
  int64_t most_steps = 400'000'000;
  // Of values drawn, over all attempts, those that are thrown away included.
  int64_t most_draws = 50 * kMostGeneratedValues;
  // Unless 0, each part follows its Habit in this family, in place of the pattern. It needs one.
  uint64_t family = 0;
  // Unless 0, values lie about this near to zero, or to their bound that is nearest it.
  uint64_t reach = 0;
};

// Whether some length is bounded by a total, or by a constant that is divided by a count.
bool shares_a_budget(const Fields& fields);

// A valid input that the arguments alone fix. The size gives way if the description needs it to.
// Throws a UsageError with the description's line if no input seems to satisfy it.
std::string generate_input(const Description& description, Recipe recipe, uint64_t seed);

// The values drawn so far leave no way to go on.
struct DeadEnd {
  const Field* field;
  const char* cause;
  bool too_large = false;
  // It is a `require` that was not met.
  bool unmet = false;
  // There is no room for more than about so many repetitions.
  int64_t room = INT64_MAX;
};

// What a shape generates with: one attempt at an input, which favours boundaries. Throws DeadEnd.
struct RecordGenerator : Scope {
  // Where in its range a value tends to fall.
  enum class Spread { kNearZero, kAnyMagnitude, kUniform };

  Record block(const Fields& fields);
  // A repetition or a form. It starts again if a `require` in it cannot be met.
  Record inner_block(const Fields& fields);
  // How much more work conditions may take. Larger inputs are allowed more.
  int64_t steps_left() const {
    return std::min<int64_t>(30'000 + (kMostGeneratedValues - room) * 600, recipe.most_steps / 4) -
           steps;
  }
  // The part of `range` that leaves enough of the field's total, if any, for later repetitions.
  Interval within_total(const Field& field, Interval range);
  // How many parts the recipe splits `budget` into.
  int64_t parts_of(int64_t budget) const;
  void spend(const Field& field, __int128_t values);
  int64_t choose_length(const Field& field);
  Interval range_of(const Field& field) const {
    const Interval range = field.bounds(*this);
    if (range.empty()) throw DeadEnd{&field, "its range is empty"};
    return range;
  }
  Pattern choose_pattern(const Field& field);
  std::optional<Habit> habit_of(const Field& field) const {
    return recipe.pattern && recipe.family != 0 ? std::optional(Habit(recipe.family, field.slot))
                                                : std::nullopt;
  }
  // The same from 0, and 0 outside any repeat.
  int64_t row() const {
    return std::clamp<int64_t>(round - 1, 0, std::max<int64_t>(rounds - 1, 0));
  }
  // No interval given to these may be empty.
  int64_t choose_count(const Field& field, Interval bounds);
  int64_t value(Interval bounds);
  std::vector<int64_t> values(size_t count, Interval bounds, Pattern pattern);

  Recipe recipe;
  Random& random;
  bool retry;
  Spread spread = recipe.pattern       ? Spread::kUniform
                  : random.chance(0.5) ? Spread::kNearZero
                  : random.chance(0.4) ? Spread::kAnyMagnitude
                                       : Spread::kUniform;
  // By slot: what is left of a total, and how many later repetitions must share it.
  std::map<size_t, std::pair<__int128_t, int64_t>> allowances;
  // How many repetitions `round` is one of.
  int64_t rounds = 0;
  int64_t room = kMostGeneratedValues;
  int64_t steps = 0;
  // Unlike `room`, this is not given back when a block starts again.
  int64_t draws = 0;
};

}  // namespace grader::input
