#include "grader/input/small_inputs.h"

#include <set>

#include "grader/input/record.h"

namespace grader {
namespace {

constexpr size_t kMostSmallInputs = 5'000;
constexpr int64_t kLargestSmallInput = 64;
constexpr int kMostWalks = 60'000;
constexpr double kMostFillings = 20'000;

// Takes a walk through every sequence of choices, one sequence for each walk.
class Odometer {
 public:
  int64_t choose(Interval options) {
    if (position_ == wheels_.size()) wheels_.push_back(options);
    return wheels_[position_++].low;
  }

  // Returns false after the last sequence.
  bool advance() {
    position_ = 0;
    while (!wheels_.empty() && wheels_.back().span() == 0) wheels_.pop_back();
    if (!wheels_.empty()) ++wheels_.back().low;
    return !wheels_.empty();
  }

 private:
  std::vector<Interval> wheels_;
  size_t position_ = 0;
};

// Builds the record that the odometer's choices spell, unless it has over `size` values. Every
// valid record is built on some walk, and so are some invalid ones.
class ChoiceWalk {
 public:
  ChoiceWalk(const Description& description, Odometer& odometer, int64_t size)
      : odometer_(odometer), scope_(description), size_(size), room_(size) {}

  bool fill(const std::vector<Field>& fields, Record& record) {
    record.resize(fields.size());
    for (size_t i = 0; i < fields.size(); ++i) {
      const bool filled = fields[i].kind == Field::Kind::kSingle
                              ? fill_single(fields[i], fields, record[i])
                              : fill_collection(fields[i], record[i]);
      if (!filled) return false;
    }
    return true;
  }

  // The ways in which the values met so far could have been chosen.
  double fillings() const { return fillings_; }

 private:
  // Whether the input has at least as many values, less one, as `count` says.
  static bool bounds_size(const Field& count, const std::vector<Field>& block) {
    return std::any_of(block.begin(), block.end(), [&](const Field& field) {
      const bool rows = field.length.low.sole_slot() == count.slot;
      return field.width.sole_slot() == count.slot
                 ? field.kind == Field::Kind::kGraph || has_rows(field, block)
                 : rows && field.kind != Field::Kind::kGraph;
    });
  }

  static bool has_rows(const Field& grid, const std::vector<Field>& block) {
    const Expression* least = &grid.length.low;
    for (const Field& field : block) {
      if (grid.length.low.sole_slot() == field.slot) least = &field.domain.range.low;
    }
    return least->constant().value_or(0) > 0;
  }

  bool take_room(__int128_t values) {
    if (values > room_) return false;
    room_ -= static_cast<int64_t>(values);
    return true;
  }

  int64_t choose_value(Interval options) {
    fillings_ *= static_cast<double>(options.span()) + 1;
    return odometer_.choose(options);
  }

  bool fill_single(const Field& field, const std::vector<Field>& block, Value& value) {
    Interval options = scope_(field.domain.range);
    if (field.is_count && bounds_size(field, block))
      options.high = std::min(options.high, size_ + 1);
    if (options.empty() || !take_room(1)) return false;
    value.cells = {field.is_count ? odometer_.choose(options) : choose_value(options)};
    scope_.bind(field, value);
    return true;
  }

  bool fill_collection(const Field& field, Value& value) {
    Interval lengths = scope_(field.length);
    lengths.low = std::max<int64_t>(lengths.low, 0);
    if (field.free_length) lengths.high = std::min(lengths.high, room_);
    if (lengths.empty() || scope_(field.width) < 0) return false;
    value.length = odometer_.choose(lengths);
    if (field.kind == Field::Kind::kRepeat) return fill_repeat(field, value);
    if (field.has_nodes()) return fill_edges(field, value);
    value.width = field.kind == Field::Kind::kGrid ? scope_(field.width) : 1;
    return take_room(__int128_t{value.length} * std::max<int64_t>(value.width, 1)) &&
           fill_cells(field, value.length * value.width, value);
  }

  bool fill_repeat(const Field& field, Value& value) {
    for (int64_t round = 0; round < value.length; ++round) {
      const int64_t before = room_;
      if (!fill(field.block, value.blocks.emplace_back())) return false;
      if (room_ == before && !take_room(1)) return false;
    }
    return true;
  }

  bool fill_edges(const Field& field, Value& value) {
    const EdgeRules& rules = field.edges;
    const int64_t count = field.kind == Field::Kind::kTree ? std::max<int64_t>(value.length - 1, 0)
                                                           : scope_(field.width);
    const Interval nodes{0, value.length - 1};
    if (count > 0 && nodes.empty()) return false;
    if (!take_room(__int128_t{count} * (rules.parents ? 1 : rules.weighted ? 3 : 2))) return false;
    for (int64_t i = 0; i < count; ++i) {
      value.edges.push_back(rules.parents ? Edge{choose_value({0, i}), i + 1}
                                          : Edge{choose_value(nodes), choose_value(nodes)});
    }
    return !rules.weighted || fill_cells(field, count, value);
  }

  bool fill_cells(const Field& field, int64_t count, Value& value) {
    value.cells.assign(count, field.border.value_or(0));
    std::vector<int64_t> places;
    for (int64_t i = 0; i < count; ++i) {
      if (!field.border || !on_border(value, i)) places.push_back(i);
    }
    for (const auto& [symbol, wanted] : field.exactly) {
      const int64_t present = symbol == field.border ? count - std::ssize(places) : 0;
      for (int64_t placed = present; placed < scope_(wanted); ++placed) {
        if (places.empty()) return false;
        const auto place = places.begin() + choose_value({0, std::ssize(places) - 1});
        value.cells[*place] = symbol;
        places.erase(place);
      }
    }
    const Interval options = scope_.cell_bounds(field, count);
    if (options.empty()) return places.empty();
    for (const int64_t place : places) value.cells[place] = choose_value(options);
    return true;
  }

  Odometer& odometer_;
  Scope scope_;
  int64_t size_;
  int64_t room_;
  double fillings_ = 1;
};

// Nothing if there are more than `most`, or if finding them takes more walks than are left.
std::optional<std::vector<std::string>> inputs_of_size(const Description& description, int64_t size,
                                                       size_t most, int& walks_left) {
  std::vector<std::string> inputs;
  std::set<std::string> seen;
  Odometer odometer;
  do {
    ChoiceWalk walk(description, odometer, size);
    Record record;
    const bool whole = walk.fill(description.fields, record);
    if (--walks_left < 0 || walk.fillings() > kMostFillings) return std::nullopt;
    if (!whole || count_values(description.fields, record) != size) continue;
    const auto input = write_if_valid(description, record);
    if (input && seen.insert(*input).second) inputs.push_back(*input);
    if (inputs.size() > most) return std::nullopt;
  } while (odometer.advance());
  return inputs;
}

}  // namespace

SmallInputs::SmallInputs(const Description& description) {
  int walks_left = kMostWalks;
  for (int64_t size = 0; size <= kLargestSmallInput; ++size) {
    const auto tier = inputs_of_size(description, size, kMostSmallInputs - count(), walks_left);
    if (!tier) return;
    if (tier->empty()) continue;
    tiers_.push_back({.size = size, .begin = count(), .end = count() + tier->size()});
    inputs_.insert(inputs_.end(), tier->begin(), tier->end());
  }
}

}  // namespace grader
