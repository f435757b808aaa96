#include "grader/input/cells.h"

namespace grader::input {
namespace {

// A number or a word. Later expressions can use a whole number.
struct Single : Cells {
  void parse(DescriptionParser& parser) override {
    domain = parser.domain(source);
    if (!source.is_map() && domain.decimals == 0) parser.names[name] = slot;
  }

  void read(RecordReader& in, Interval /*lengths*/, FieldValue& value) const override {
    read_cell(in, in.take(*this), bounds(in), value);
    in.bind(slot, value);
  }

  void generate(RecordGenerator& generator, FieldValue& value) const override {
    generator.spend(*this, 1);
    Interval range = generator.range_of(*this);
    auto& [allowance, later_rounds] = generator.allowances[slot];
    if (total) {
      const __int128_t spare = allowance - __int128_t{range.low} * later_rounds;
      if (spare < range.low) throw DeadEnd{this, "its total is too low", true};
      range.high = static_cast<int64_t>(std::min<__int128_t>(range.high, spare));
    }
    if (is_count) {
      value.cells = {generator.choose_count(range)};
    } else {
      const bool follow =
          generator.recipe.pattern && !(generator.retry && generator.random.chance(0.5));
      value.cells =
          generator.values(1, range, follow ? *generator.recipe.pattern : Pattern::kRandom);
    }
    allowance -= value.cells[0];
    generator.bind(slot, value);
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& value) const override {
    Interval options = bounds(walk);
    if (bounds_size) options.high = std::min(options.high, walk.size + 1);
    if (options.empty() || !walk.spend(1)) return false;
    value.cells = {is_count ? walk.choose_count(options) : walk.choose_value(options)};
    walk.bind(slot, value);
    return true;
  }

  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    repair_cells(repairer, value);
    repairer.bind(slot, value);
    if (slot == repairer.cut.slot) repairer.within_cut = &value == repairer.cut.count;
  }

  // Lowering a count deletes things from everything that it measures.
  void add_deletions(RecordPlanner& planner, const FieldValue& original) const override {
    if (!is_count) return;
    const int64_t count = original.cells[0];
    // Graphs may announce far more nodes than the input mentions.
    const int64_t things = std::min(count, 64 + planner.input_size() * 2);
    for (const bool relink : {true, false}) {
      planner.add(Pass::Style::kRuns, things,
                  [this, relink](FieldValue& value, int64_t first, int64_t lost) {
                    value.cells[0] -= lost;
                    return Cut{slot, &value, first, lost, relink};
                  });
    }
    Pass& lower =
        planner.add(Pass::Style::kLower, 1, [](FieldValue& value, int64_t, int64_t distance) {
          value.cells[0] = distance;
          return Cut{};
        });
    lower.distance = [count](size_t) { return std::max<int64_t>(count, 0); };
  }
};

}  // namespace

extern const Shape kOneOfShape{"one_of", {}, make_field<Single>};

}  // namespace grader::input
