#include "grader/input/cells.h"

namespace grader::input {
namespace {

// A number or a word. Later expressions can use a whole number.
struct Single : Cells {
  void parse(DescriptionParser& parser) override { domain = parser.domain(source); }

  bool is_single() const override { return true; }

  size_t prefix(std::string_view token, const Scope& scope) const override {
    size_t taken = 0;
    for (const std::string& word : domain.words) {
      if (token.starts_with(word)) taken = std::max(taken, word.size());
    }
    if (!domain.words.empty()) return std::max<size_t>(taken, 1);
    const size_t sign = token.starts_with('-') ? 1 : 0;
    taken = token.find_first_not_of(domain.decimals > 0 ? "0123456789." : "0123456789", sign);
    if (domain.width == 0) return taken;
    const auto [low, high] = bounds(scope);
    return std::min(taken, domain.spell(sign == 1 ? low : high).size());
  }

  void read(RecordReader& in, Interval /*lengths*/, FieldValue& value) const override {
    read_cell(in, in.take(*this), bounds(in), value);
  }

  void generate(RecordGenerator& generator, FieldValue& value) const override {
    generator.spend(*this, 1);
    value.range = generator.within_total(*this, generator.range_of(*this));
    const Interval range = domain.ranks(value.range);
    if (is_count) {
      value.cells = {generator.choose_count(*this, range)};
    } else if (const auto habit = generator.habit_of(*this)) {
      value.cells = {habit->value(range, generator.row(), generator.rounds, generator.random)};
    } else {
      const bool follow =
          generator.recipe.pattern && !(generator.retry && generator.random.chance(0.5));
      value.cells =
          generator.values(1, range, follow ? *generator.recipe.pattern : Pattern::kRandom);
    }
    value.cells[0] = domain.at_rank(value.range, value.cells[0]);
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& value) const override {
    Interval options = bounds(walk);
    if (bounds_size && options.high > walk.size + 1) {
      options.high = walk.size + 1;
      walk.outgrew = true;
    }
    if (options.empty() || !walk.spend(1)) return false;
    const Interval ranks = domain.ranks(options);
    value.cells = {
        domain.at_rank(options, is_count ? walk.choose_count(ranks) : walk.choose_value(ranks))};
    return true;
  }

  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    repair_cells(repairer, value);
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
    planner.add_harder_deletions([this](FieldValue& value, int64_t early, int64_t late) {
      value.cells[0] -= 2;
      return Cut{
          .slot = slot, .count = &value, .first = early, .length = 2, .gap = late - early - 1};
    });
    planner.add(Pass::Style::kEach, things - 1, [this](FieldValue& value, int64_t first, int64_t) {
      --value.cells[0];
      return Cut{.slot = slot, .count = &value, .first = first, .join = true};
    });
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
