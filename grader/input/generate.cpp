#include "grader/input/generate.h"

#include <numeric>

#include "grader/base/error.h"
#include "grader/input/record.h"

namespace grader {
namespace {

constexpr int kMostAttempts = 300;

// The values drawn so far leave no way to go on.
struct DeadEnd {
  const Field* field;
  const char* cause;
  bool too_large = false;
};

// One attempt at an input. Throws DeadEnd.
class RecordGenerator {
 public:
  RecordGenerator(const Description& description, Recipe recipe, Random& random, bool retry)
      : recipe_(recipe),
        retry_(retry),
        random_(random),
        draw_(random, choose_spread(recipe, random)),
        scope_(description),
        allowances_(description.slots) {}

  Record block(const std::vector<Field>& fields, int64_t later_rounds = 0) {
    Record record(fields.size());
    for (size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].kind == Field::Kind::kSingle) {
        fill_single(fields[i], later_rounds, record[i]);
      } else {
        fill_collection(fields[i], record[i]);
      }
    }
    return record;
  }

 private:
  static Spread choose_spread(const Recipe& recipe, Random& random) {
    if (recipe.pattern) return Spread::kUniform;
    if (random.chance(0.5)) return Spread::kNearZero;
    return random.chance(0.4) ? Spread::kAnyMagnitude : Spread::kUniform;
  }

  static Interval nonempty(const Field& field, Interval bounds) {
    if (bounds.empty()) throw DeadEnd{&field, "its range is empty"};
    return bounds;
  }

  void spend(const Field& field, __int128_t values) {
    if (values > room_) throw DeadEnd{&field, "it takes over 2,000,000 values", true};
    room_ -= static_cast<int64_t>(values);
  }

  Pattern choose_pattern() {
    if (recipe_.pattern) return *recipe_.pattern;
    if (random_.chance(0.55)) return Pattern::kRandom;
    return static_cast<Pattern>(random_.between(1, static_cast<int>(Pattern::kLopsided)));
  }

  int64_t choose_count(Interval bounds) {
    const auto reach = static_cast<int64_t>(std::min<uint64_t>(bounds.span(), recipe_.size));
    // When the counts cannot all be large, some are so at the cost of the others.
    if (retry_ && random_.chance(0.3)) return bounds.low;
    const bool largest = recipe_.pattern || random_.chance(0.4);
    return bounds.low + (largest ? reach : random_.between(0, reach));
  }

  void fill_single(const Field& field, int64_t later_rounds, Value& value) {
    spend(field, 1);
    Interval bounds = nonempty(field, scope_(field.domain.range));
    __int128_t& allowance = allowances_[field.slot];
    if (field.total) {
      const __int128_t spare = allowance - __int128_t{bounds.low} * later_rounds;
      if (spare < bounds.low) throw DeadEnd{&field, "its total is too low", true};
      bounds.high = static_cast<int64_t>(std::min<__int128_t>(bounds.high, spare));
    }
    if (field.is_count) {
      value.cells = {choose_count(bounds)};
    } else {
      const bool follow = recipe_.pattern && !(retry_ && random_.chance(0.5));
      value.cells = draw_.values(1, bounds, follow ? *recipe_.pattern : Pattern::kRandom);
    }
    allowance -= value.cells[0];
    scope_.bind(field, value);
  }

  void fill_collection(const Field& field, Value& value) {
    Interval lengths = scope_(field.length);
    lengths.low = std::max<int64_t>(lengths.low, 0);
    if (lengths.empty() || scope_(field.width) < 0) throw DeadEnd{&field, "its length is negative"};
    const int64_t length = choose_count(lengths);
    if (field.kind == Field::Kind::kRepeat) {
      fill_repeat(field, length, value);
    } else if (field.has_nodes()) {
      fill_edges(field, length, value);
    } else if (field.kind == Field::Kind::kGrid) {
      value.length = length;
      value.width = scope_(field.width);
      spend(field, __int128_t{length} * std::max<int64_t>(value.width, 1));
      fill_cells(field, length * value.width, value);
    } else {
      spend(field, length);
      fill_cells(field, length, value);
    }
  }

  void fill_repeat(const Field& field, int64_t rounds, Value& value) {
    // The largest inputs have either the most repetitions, or one that takes the whole total.
    const bool prefer_one =
        !retry_ && (recipe_.pattern == Pattern::kRandom || recipe_.pattern == Pattern::kAscending);
    for (const Field& part : field.block) {
      if (!part.total) continue;
      allowances_[part.slot] = scope_(*part.total);
      if (prefer_one && field.length.low.sole_slot()) scope_.revise(field.length.low, rounds = 1);
    }
    spend(field, rounds);
    for (int64_t round = 1; round <= rounds; ++round)
      value.blocks.push_back(block(field.block, rounds - round));
  }

  void fill_edges(const Field& field, int64_t nodes, Value& value) {
    spend(field, nodes);
    const Interval possible = possible_edges(field.edges, nodes);
    int64_t count = possible.low;
    if (field.kind == Field::Kind::kGraph) {
      scope_.revise(field.width, possible.nearest(scope_(field.width)));
      count = scope_(field.width);
      if (!possible.holds(count)) throw DeadEnd{&field, "it cannot have that many edges"};
    }
    spend(field, __int128_t{count} * 2);
    value.length = nodes;
    value.edges = draw_.edges(field.edges, nodes, count, choose_pattern());
    if (field.edges.weighted) fill_cells(field, count, value);
  }

  void fill_cells(const Field& field, int64_t count, Value& value) {
    if (count == 0) return;
    const Interval bounds = nonempty(field, scope_.cell_bounds(field, count));
    if (field.distinct || field.kind == Field::Kind::kPermutation) {
      if (bounds.span() < static_cast<uint64_t>(count - 1))
        throw DeadEnd{&field, "its range has too few distinct values", true};
      value.cells = draw_.distinct_values(count, bounds, choose_pattern());
    } else {
      value.cells = draw_.values(count, bounds, choose_pattern());
    }
    if (field.border || !field.exactly.empty()) place_symbols(field, bounds, value);
    if (field.sorted) std::sort(value.cells.begin(), value.cells.end());
  }

  void place_symbols(const Field& field, Interval bounds, Value& value) {
    std::vector<int64_t> places;
    for (int64_t i = 0; i < std::ssize(value.cells); ++i) {
      if (field.border && on_border(value, i)) {
        value.cells[i] = *field.border;
      } else {
        places.push_back(i);
      }
    }
    random_.shuffle(places);
    for (const auto& [symbol, wanted] : field.exactly) {
      if (scope_(wanted) > std::ssize(places))
        throw DeadEnd{&field, "it has no room for its exact counts"};
      for (int64_t left = scope_(wanted); left > 0; --left) {
        value.cells[places.back()] = symbol;
        places.pop_back();
      }
    }
    for (const int64_t place : places) {
      int64_t& cell = value.cells[place];
      for (size_t tries = 0; field.exactly.contains(cell); ++tries) {
        if (tries == field.exactly.size()) throw DeadEnd{&field, "nothing can fill the rest of it"};
        cell = cell == bounds.high ? bounds.low : cell + 1;
      }
    }
  }

  Recipe recipe_;
  bool retry_;
  Random& random_;
  Draw draw_;
  Scope scope_;
  // What is left of each total.
  std::vector<__int128_t> allowances_;
  int64_t room_ = kMostGeneratedValues;
};

}  // namespace

std::string generate_input(const Description& description, Recipe recipe, uint64_t seed) {
  Random random(seed);
  DeadEnd obstacle{&description.fields.back(), "its limits contradict each other"};
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    try {
      const Record record =
          RecordGenerator(description, recipe, random, attempt > 0).block(description.fields);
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

}  // namespace grader
