#include "grader/input/generate.h"
#include "grader/input/record.h"
#include "grader/input/record_passes.h"
#include "grader/input/small_inputs.h"

namespace grader::input {
namespace {

// Lines in one of several forms. A value has one block, which is of its `form`.
struct Choice : Field {
  void parse(DescriptionParser& parser) override {
    if (const Yaml* either = source.find("either")) {
      if (!either->is_list() || either->items().empty())
        either->fail("expected a list of forms, each a line or a list of lines");
      for (const Yaml& form : either->items()) forms.push_back(parser.form(form));
      return;
    }
    condition = parser.condition(source.at("if"));
    const Yaml* otherwise = source.find("else");
    forms = {parser.form(source.at("then")),
             otherwise != nullptr ? parser.form(*otherwise) : Fields{}};
  }

  bool takes_whole_lines() const override { return true; }
  bool has_values() const override { return false; }
  int64_t size(const FieldValue& value) const override {
    return count_values(block_of(value), value.blocks[0]);
  }

  Interval possible_forms(const Scope& scope) const {
    if (!condition) return {0, std::ssize(forms) - 1};
    return scope(*condition) != 0 ? Interval{0, 0} : Interval{1, 1};
  }

  // If no form fits, the one that got furthest says why.
  void read(RecordReader& in, Interval /*lengths*/, FieldValue& value) const override {
    const auto [first, last] = possible_forms(in);
    const RecordReader::Position start = in.position;
    std::optional<RecordReader::Fault> furthest;
    for (value.form = first; value.form <= last; ++value.form) {
      try {
        value.blocks.push_back(in.block(block_of(value)));
        return;
      } catch (const RecordReader::Fault& fault) {
        if (!furthest || fault.place > furthest->place) furthest = fault;
        in.position = start;
      }
    }
    if (first < last && furthest->place == in.next_place() && !in.at_end())
      in.fail(*this, furthest->place, "none of its forms starts like this");
    in.fail(furthest->place, furthest->cause);
  }

  void write(const FieldValue& value, std::string& text) const override {
    write_block(block_of(value), value.blocks[0], text);
  }

  void generate(RecordGenerator& generator, FieldValue& value) const override {
    const auto [first, last] = possible_forms(generator);
    const auto habit = generator.habit_of(*this);
    value.form =
        habit ? habit->value({first, last}, generator.row(), generator.rounds, generator.random)
              : generator.random.between(first, last);
    for (int64_t untried = last - first;; --untried) {
      try {
        value.blocks.push_back(generator.inner_block(block_of(value)));
        return;
      } catch (const DeadEnd&) {
        if (untried == 0) throw;
        value.form = value.form == last ? first : value.form + 1;
      }
    }
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& value) const override {
    value.form = walk.choose_count(possible_forms(walk));
    return walk.block(block_of(value), value.blocks.emplace_back());
  }

  // A value whose form has changed starts afresh, as plain as it can be.
  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    const int64_t form = possible_forms(repairer).nearest(value.form);
    if (form != std::exchange(value.form, form) || value.blocks.empty()) {
      Random random(0);
      RecordGenerator generator{repairer, {0, Pattern::kLowest}, random, false};
      value.blocks = {generator.inner_block(block_of(value))};
    }
    repairer.block(block_of(value), value.blocks[0]);
  }

  void add_swaps(RecordPlanner& planner, const FieldValue& /*value*/) const override {
    if (condition) return;
    planner.add(Pass::Style::kEach, std::ssize(forms),
                [](FieldValue& value, int64_t form, int64_t) {
                  value = {.form = form};
                  return Cut{};
                });
  }

  std::optional<Expression> condition;
};

}  // namespace

extern const Shape kEitherShape{"either", {}, make_field<Choice>};
extern const Shape kIfShape{"if", {"then", "else"}, make_field<Choice>};

}  // namespace grader::input
