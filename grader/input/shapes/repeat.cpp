#include "grader/input/generate.h"
#include "grader/input/record.h"
#include "grader/input/record_passes.h"
#include "grader/input/small_inputs.h"

namespace grader::input {
namespace {

struct Repeat : Field {
  void parse(DescriptionParser& parser) override {
    parser.length(*this, "repeat", true);
    block = parser.block(source.at("lines"), false);
    const Yaml* totals = source.find("total");
    if (totals == nullptr) return;
    std::vector<std::string> known;
    for (const auto& part : block) {
      if (!part->source.is_scalar() || part->domain.decimals != 0) continue;
      known.push_back(part->name);
      if (const Yaml* most = totals->find(part->name)) part->total = parser.amount(*most);
    }
    totals->allow_keys(known);
  }

  bool takes_whole_lines() const override { return true; }

  int64_t size(const FieldValue& value) const override {
    int64_t count = 0;
    for (const Record& round : value.blocks)
      count += std::max<int64_t>(1, count_values(block, round));
    return count;
  }

  void read(RecordReader& in, Interval lengths, FieldValue& value) const override {
    std::vector<__int128_t> sums(block.size());
    for (int64_t round = 0; round < lengths.high; ++round) {
      if (round >= lengths.low && in.at_end()) break;
      const char* start = in.next_place();
      value.blocks.push_back(in.block(block));
      if (in.next_place() == start) in.count_empty_part(*this);
      for (size_t i = 0; i < sums.size(); ++i) {
        const Field& part = *block[i];
        if (part.total && (sums[i] += value.blocks.back()[i].cells[0]) > in(*part.total))
          in.fail(part, start, "its total is over {}", in(*part.total));
      }
    }
  }

  void write(const FieldValue& value, std::string& text) const override {
    for (const Record& round : value.blocks) write_block(block, round, text);
  }

  void generate(RecordGenerator& generator, FieldValue& value) const override {
    int64_t rounds = generator.choose_length(*this);
    // The largest inputs have either the most repetitions, or one that takes the whole total.
    const auto pattern = generator.recipe.pattern;
    const bool prefer_one =
        !generator.retry && (pattern == Pattern::kRandom || pattern == Pattern::kAscending);
    for (const auto& part : block) {
      if (!part->total) continue;
      generator.allowances[part->slot].first = generator(*part->total);
      if (prefer_one && length.low.sole_slot()) generator.revise(length.low, rounds = 1);
    }
    generator.spend(*this, rounds);
    while (rounds-- > 0) {
      for (const auto& part : block) generator.allowances[part->slot].second = rounds;
      value.blocks.push_back(generator.block(block));
    }
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& value) const override {
    for (int64_t round = 0; round < value.length; ++round) {
      const int64_t before = walk.room;
      if (!walk.block(block, value.blocks.emplace_back())) return false;
      if (walk.room == before && !walk.spend(1)) return false;
    }
    return true;
  }

  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    repairer.surplus(std::ssize(value.blocks), length.high).erase_from(value.blocks);
    for (Record& round : value.blocks) repairer.block(block, round);
  }

  void add_deletions(RecordPlanner& planner, const FieldValue& value) const override {
    if (free_length) planner.add_erasures(value, &FieldValue::blocks);
  }
};

}  // namespace

extern const Shape kRepeatShape{"repeat", {"lines", "total"}, make_field<Repeat>};

}  // namespace grader::input
