#include <set>

#include "grader/input/generate.h"
#include "grader/input/record.h"
#include "grader/input/record_passes.h"
#include "grader/input/small_inputs.h"

namespace grader::input {
namespace {

// The number of a repetition. It has no text, and stands first in its block.
struct RowIndex : Field {
  void parse(DescriptionParser& /*parser*/) override {}
  bool is_single() const override { return true; }
  int64_t size(const FieldValue& /*value*/) const override { return 0; }
  Interval bounds(const Scope& scope) const override { return {scope.round, scope.round}; }
  std::optional<int64_t> fixed(const FieldValue& value, int64_t /*cell*/) const override {
    return value.range.low;
  }

  void read(RecordReader& in, Interval /*lengths*/, FieldValue& value) const override {
    value.cells = {in.round};
  }
  void write(const FieldValue& /*value*/, std::string& /*text*/) const override {}
  void generate(RecordGenerator& generator, FieldValue& value) const override {
    value.cells = {generator.round};
  }
  bool enumerate(RecordEnumerator& walk, FieldValue& value) const override {
    value.cells = {walk.round};
    return true;
  }
  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    value.cells = {repairer.round};
  }
};

struct Repeat : Field {
  // The positions in the block of the values that are compared together.
  using Key = std::vector<size_t>;
  using KeyValue = std::vector<std::vector<int64_t>>;
  // For each distinct key, its values so far.
  using Seen = std::vector<std::set<KeyValue>>;

  void parse(DescriptionParser& parser) override {
    parser.length(*this, "repeat", true);
    parse_block(parser);
    until = terminator_of(source);
    one_line = is_set(source, "one_line");
    if (one_line) join_lines();
    parse_totals(parser);
    if (const Yaml* keys = source.find("distinct")) {
      for (const Yaml& key : keys->is_list() ? keys->items() : std::vector{*keys})
        distinct.push_back(parse_key(key));
    }
    const Yaml* rising = source.find("sorted");
    const Yaml* falling = source.find("descending");
    if (rising != nullptr && falling != nullptr)
      source.fail("choose one of 'sorted' and 'descending'");
    descending = falling != nullptr;
    if (rising != nullptr || descending) order = parse_key(descending ? *falling : *rising);
  }

  void parse_block(DescriptionParser& parser) {
    const Names outer = parser.names;
    const Yaml* index = source.find("index");
    const auto counter = index == nullptr ? nullptr : make_field<RowIndex>();
    if (counter) {
      counter->ends_line = false;
      parser.declare(*counter, index->text(), *index);
    }
    block = parser.block(source.at("lines"), false);
    if (counter) block.insert(block.begin(), counter);
    parser.names = outer;
  }

  void join_lines() {
    int lines = 0;
    for (const auto& part : block) {
      lines += std::exchange(part->ends_line, false) ? 1 : 0;
      if (lines > 1 || part->takes_whole_lines() || part->takes_rest_of_line())
        part->source.fail("with 'one_line', the block is one line whose end its values tell");
    }
  }

  void parse_totals(const DescriptionParser& parser) {
    const Yaml* totals = source.find("total");
    if (totals == nullptr) return;
    std::vector<std::string> known;
    for (const auto& part : block) {
      if (!part->is_whole_number() && !(part->free_length && part->block.empty())) continue;
      known.push_back(part->name);
      if (const Yaml* most = totals->find(part->name)) part->total = parser.amount(*most);
      part->uses += part->total ? 1 : 0;
    }
    totals->allow_keys(known);
  }

  Key parse_key(const Yaml& node) {
    std::vector<std::string> known;
    for (const auto& part : block)
      known.push_back(part->has_values() && part->columns().empty() ? part->name : "");
    Key key;
    const std::string names = node.is_scalar() ? with_replaced(node.text(), ",", " ") : "";
    for (const std::string_view word : split_tokens(names)) {
      key.push_back(std::ranges::find(known, word) - known.begin());
      if (key.back() == known.size()) {
        node.fail(printable(fmt::format("the block has no value named '{}'{}", clip(word, 30),
                                        suggestion(word, known))));
      }
      ++block[key.back()]->uses;
    }
    if (key.empty()) node.fail("expected the names of values in the block, such as 'x y'");
    return key;
  }

  bool takes_whole_lines() const override { return !one_line; }
  bool takes_rest_of_line() const override { return one_line && free_length && until.empty(); }

  int64_t size(const FieldValue& value) const override {
    int64_t count = 0;
    for (const Record& round : value.blocks)
      count += std::max<int64_t>(1, count_values(block, round));
    return count;
  }

  std::vector<std::string> columns() const override {
    std::vector<std::string> names;
    for (const auto& part : block)
      names.push_back(part->is_single() || !part->forms.empty() ? part->name : "");
    return names;
  }
  int64_t item_count(const FieldValue& value) const override { return std::ssize(value.blocks); }
  Item item(FieldValue& value, size_t column, int64_t index) const override {
    if (!block[column]->forms.empty()) return {value.blocks[index][column].form + 1};
    const Item item = block[column]->item(value.blocks[index][column], 0, 0);
    return block[column]->uses == 0 ? item : Item{item.number};
  }
  bool can_spell(std::string_view word) const override {
    return std::ranges::any_of(block, [&](const auto& part) { return part->can_spell(word); });
  }

  KeyValue value_of(const Key& key, const Record& round) const {
    KeyValue value;
    for (const size_t i : key) value.push_back(block[i]->sort_key(round[i]));
    return value;
  }

  std::string name_of(const Key& key) const {
    std::vector<std::string> names;
    for (const size_t i : key) names.push_back(block[i]->name);
    return join(names, " ");
  }

  // The key that `round` has in common with an earlier one. If there is none, it joins `seen`.
  const Key* repeated_key(const Record& round, Seen& seen) const {
    for (size_t i = 0; i < distinct.size(); ++i) {
      if (seen[i].contains(value_of(distinct[i], round))) return &distinct[i];
    }
    for (size_t i = 0; i < distinct.size(); ++i) seen[i].insert(value_of(distinct[i], round));
    return nullptr;
  }

  void sort_rounds(std::vector<Record>& rounds) const {
    if (order.empty()) return;
    std::vector<std::pair<KeyValue, Record>> keyed;
    keyed.reserve(rounds.size());
    for (Record& round : rounds) keyed.emplace_back(value_of(order, round), std::move(round));
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
      return descending ? b.first < a.first : a.first < b.first;
    });
    for (size_t i = 0; i < rounds.size(); ++i) rounds[i] = std::move(keyed[i].second);
  }

  void read(RecordReader& in, Interval lengths, FieldValue& value) const override {
    std::vector<__int128_t> sums(block.size());
    Seen seen(distinct.size());
    KeyValue previous;
    for (int64_t round = 0; round < lengths.high; ++round) {
      const char* start = in.next_place();
      if (in.at_terminator(*this)) {
        if (round >= lengths.low) break;
        in.fail(*this, start, "expected at least {} repetitions, not {}", lengths.low, round);
      }
      if (round >= lengths.low && (one_line ? in.at_line_end() : in.at_end())) break;
      in.round = round + 1;
      const Record& last = value.blocks.emplace_back(in.block(block));
      if (in.next_place() == start) in.count_empty_part(*this);
      for (size_t i = 0; i < sums.size(); ++i) {
        const Field& part = *block[i];
        if (part.total && (sums[i] += part.share(last[i])) > in(*part.total))
          in.fail(part, start, "its total is over {}", in(*part.total));
      }
      if (looks_like_terminator(last))
        in.fail(*this, start, "write the terminator exactly as '{}'", join(until, " "));
      if (const Key* key = repeated_key(last, seen))
        in.fail(*this, start, "this '{}' appears twice", name_of(*key));
      KeyValue current = value_of(order, last);
      if (round > 0 && (descending ? previous < current : current < previous))
        in.fail(*this, start, "this '{}' is out of order", name_of(order));
      previous = std::move(current);
    }
    in.take_terminator(*this);
  }

  void write(const FieldValue& value, std::string& text) const override {
    for (const Record& round : value.blocks) write_block(block, round, text);
    if (!until.empty()) separated(text) += join(until, " ") + (one_line ? "" : "\n");
  }

  bool looks_like_terminator(const Record& round) const {
    if (until.empty()) return false;
    std::string text;
    write_block(block, round, text);
    return RecordReader(0, text).at_terminator(*this);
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
      if (generator.recipe.part_length == 0) {
        if (prefer_one && length.low.sole_slot()) generator.revise(length.low, rounds = 1);
      } else if (!generator.retry && (free_length || length.low.sole_slot())) {
        rounds = std::min(rounds, generator.parts_of(generator(*part->total)));
        if (!free_length) generator.revise(length.low, rounds);
      }
    }
    generator.spend(*this, rounds);
    Seen seen(distinct.size());
    // Drawing every one of n values takes about n log n tries.
    int64_t tries_left = 500 + rounds * 16;
    const std::pair outer(generator.round, std::exchange(generator.rounds, rounds));
    while (rounds-- > 0) {
      for (const auto& part : block) generator.allowances[part->slot].second = rounds;
      generator.round = std::ssize(value.blocks) + 1;
      value.blocks.push_back(fresh_round(generator, seen, rounds, tries_left));
    }
    std::tie(generator.round, generator.rounds) = outer;
    sort_rounds(value.blocks);
  }

  // The trial's work is charged to `generator`, whether or not it succeeds.
  Record tried_round(RecordGenerator& trial, RecordGenerator& generator) const {
    const auto charge = [&] {
      generator.steps = trial.steps;
      generator.draws = trial.draws;
    };
    try {
      Record round = trial.inner_block(block);
      charge();
      return round;
    } catch (const DeadEnd&) {
      charge();
      throw;
    }
  }

  // Each clash with an earlier round or the terminator widens the choice for the next try.
  Record fresh_round(RecordGenerator& generator, Seen& seen, int64_t later_rounds,
                     int64_t& tries_left) const {
    if (distinct.empty() && until.empty()) return generator.inner_block(block);
    // The last of n values takes about n tries. Long before the end, many clashes mean no room.
    const int64_t most_clashes = 500 + (later_rounds * 20 < generator.round ? tries_left : 0);
    for (int64_t clashes = 0; clashes < most_clashes && tries_left-- > 0; ++clashes) {
      RecordGenerator trial = generator;
      if (clashes > 0) trial.recipe.pattern.reset();
      if (clashes > 2) trial.spread = RecordGenerator::Spread::kUniform;
      trial.recipe.size += std::min<int64_t>(clashes / 3, 1000);
      Record round = tried_round(trial, generator);
      if (looks_like_terminator(round) || repeated_key(round, seen) != nullptr) continue;
      generator.room = trial.room;
      generator.allowances = std::move(trial.allowances);
      return round;
    }
    throw DeadEnd{this,
                  distinct.empty() ? "its lines look like its 'until'"
                                   : "its block has too few distinct values",
                  true, false, distinct.empty() ? INT64_MAX : std::ssize(seen[0])};
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& value) const override {
    for (int64_t round = 0; round < value.length; ++round) {
      const int64_t before = walk.room;
      walk.round = round + 1;
      if (!walk.block(block, value.blocks.emplace_back())) return false;
      if (walk.room == before && !walk.spend(1)) return false;
    }
    return true;
  }

  // Puts the lists of one repetition in front of those of the next, if it has only plain lists.
  void hand_on(std::vector<Record>& rounds, int64_t giver) const {
    if (giver + 1 >= std::ssize(rounds)) return;
    Record joined = rounds[giver + 1];
    for (size_t i = 0; i < block.size(); ++i) {
      const Field& part = *block[i];
      const FieldValue& given = rounds[giver][i];
      std::vector<int64_t>& cells = joined[i].cells;
      if (part.takes_whole_lines() || !part.columns().empty()) return;
      if (!part.is_single()) {
        cells.insert(cells.begin(), given.cells.begin(), given.cells.end());
      } else if (part.is_count && __builtin_add_overflow(cells[0], given.cells[0], cells.data())) {
        return;
      }
    }
    rounds[giver + 1] = std::move(joined);
  }

  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    const auto lost = repairer.surplus(std::ssize(value.blocks), length.high);
    if (repairer.cut.join && lost.count == 1) hand_on(value.blocks, lost.first);
    repairer.erase_surplus(value.blocks, length.high);
    for (size_t round = 0; round < value.blocks.size(); ++round) {
      repairer.round = round + 1;
      repairer.block(block, value.blocks[round]);
    }
    sort_rounds(value.blocks);
  }

  void add_deletions(RecordPlanner& planner, const FieldValue& value) const override {
    if (!free_length) return;
    planner.add_erasures(value, &FieldValue::blocks);
    planner.add(Pass::Style::kEach, std::ssize(value.blocks) - 1,
                [this](FieldValue& edited, int64_t round, int64_t) {
                  hand_on(edited.blocks, round);
                  edited.blocks.erase(edited.blocks.begin() + round);
                  return Cut{};
                });
  }

  bool one_line = false;
  std::vector<Key> distinct;
  Key order;
  bool descending = false;
};

}  // namespace

extern const Shape kRepeatShape{
    "repeat",
    {"lines", "total", "until", "distinct", "sorted", "descending", "one_line", "index"},
    make_field<Repeat>};

}  // namespace grader::input
