#pragma once

#include <memory>

#include "grader/base/yaml.h"
#include "grader/input/domain.h"
#include "grader/input/edges.h"

namespace grader::input {

struct Field;
using Fields = std::vector<std::shared_ptr<Field>>;
struct FieldValue;
// A described input, or one repetition within it: a FieldValue for each Field.
using Record = std::vector<FieldValue>;

struct FieldValue {
  // The single value, the items, the cells row by row, or the weights.
  std::vector<int64_t> cells;
  // A grid's rows, or the nodes of a tree or graph.
  int64_t length = 0;
  // A grid's columns.
  int64_t width = 0;
  std::vector<Edge> edges;
  std::vector<Record> blocks;
  // Which form of a choice it has, or the sign of a big number.
  int64_t form = 0;
  // What a cell may be, given the values before it.
  Interval range;
};

struct Part {
  const Field* field = nullptr;
  FieldValue* value = nullptr;
};

// One value as an expression sees it, and the cell that holds it if that may be changed.
struct Item {
  int64_t number = 0;
  const Field* field = nullptr;
  FieldValue* value = nullptr;
  int64_t index = 0;
  // The name through which it was reached, and its place in that list.
  size_t slot = 0;
  int64_t place = 0;
};

// The fields met so far on a walk through a record, for expressions to use.
class Scope {
 public:
  explicit Scope(size_t slots) : parts_(slots) {}

  int64_t operator()(const Expression& expression) const { return expression.evaluate(*this); }
  Interval operator()(const Range& range) const {
    return {(*this)(range.low), (*this)(range.high)};
  }
  Part part(size_t slot) const { return parts_[slot]; }

  // Comes before the walk handles `value`, which must stay where it is for the rest of its block.
  void enter(const Field& field, FieldValue& value);
  // If `count` is a plain name, changes that earlier value to `number`.
  void revise(const Expression& count, int64_t number) {
    if (const auto slot = count.sole_slot()) parts_[*slot].value->cells[0] = number;
  }

  // Of the repetition that is about to begin, from 1.
  int64_t round = 0;

 private:
  std::vector<Part> parts_;
};

struct DescriptionParser;
class RecordReader;
struct RecordGenerator;
struct RecordEnumerator;
struct RecordRepairer;
class RecordPlanner;

// One named part of an input. Each file in shapes/ implements it for one shape.
struct Field {
  virtual ~Field() = default;

  // Takes the shape's options from `source`.
  virtual void parse(DescriptionParser& parser) = 0;
  // `lengths` is not empty.
  virtual void read(RecordReader& in, Interval lengths, FieldValue& value) const = 0;
  virtual void write(const FieldValue& value, std::string& text) const = 0;
  virtual void generate(RecordGenerator& generator, FieldValue& value) const = 0;
  // `value.length` has been chosen. Returns false at a dead end.
  virtual bool enumerate(RecordEnumerator& walk, FieldValue& value) const = 0;
  // Makes `value` fit the earlier values again, after an edit.
  virtual void repair(RecordRepairer& repairer, FieldValue& value) const = 0;
  // Passes of its own, which run before and after those that change values.
  virtual void add_deletions(RecordPlanner& /*planner*/, const FieldValue& /*value*/) const {}
  virtual void add_swaps(RecordPlanner& /*planner*/, const FieldValue& /*value*/) const {}

  // Whether it is written on lines of its own, which no other field can share.
  virtual bool takes_whole_lines() const { return false; }
  virtual bool has_edges() const { return false; }
  // Whether only the end of the line tells where it ends.
  virtual bool takes_rest_of_line() const { return false; }
  // How much of `token` it takes when another part follows with no space, if it can be a part.
  virtual size_t prefix(std::string_view token, const Scope& /*scope*/) const {
    return token.size();
  }
  // Its share of the input's size.
  virtual int64_t size(const FieldValue& value) const { return std::ssize(value.cells); }
  // Whether it has at least as many values, less one, as the count in that slot says.
  virtual bool grows_with(size_t count, const Fields& /*siblings*/) const {
    return length.low.sole_slot() == count;
  }
  // What each cell may be.
  virtual Interval bounds(const Scope& scope) const { return scope(domain.range); }
  // The value of a cell that cannot change.
  virtual std::optional<int64_t> fixed(const FieldValue& /*value*/, int64_t /*cell*/) const {
    return {};
  }
  // Those that the text shows.
  virtual std::vector<int64_t*> node_numbers(FieldValue& /*value*/) const { return {}; }

  // What expressions see of it.
  virtual bool has_values() const { return true; }
  virtual bool is_single() const { return false; }
  bool is_whole_number() const {
    return is_single() && domain.words.empty() && domain.decimals == 0;
  }
  // The names of its lists, if it has several. One that cannot be used has an empty name.
  virtual std::vector<std::string> columns() const { return {}; }
  virtual int64_t item_count(const FieldValue& value) const { return std::ssize(value.cells); }
  virtual Item item(FieldValue& value, size_t /*column*/, int64_t index) const {
    return {domain.code(value.cells[index]), this, &value, index};
  }
  virtual bool can_spell(std::string_view word) const { return domain.can_spell(word); }
  // Whole values are equal, or in order, as their keys are.
  virtual std::vector<int64_t> sort_key(const FieldValue& value) const {
    std::vector<int64_t> key = value.cells;
    for (int64_t& cell : key) cell = domain.code(cell);
    return key;
  }

  // How its own rules let a cell change to meet a condition. Long checks add to `steps`.
  virtual int64_t nearest_allowed(const FieldValue& value, int64_t cell, int64_t /*wanted*/,
                                  int64_t& /*steps*/) const {
    return value.cells[cell];
  }
  virtual bool may_swap(const FieldValue& /*value*/, int64_t /*a*/, int64_t /*b*/) const {
    return false;
  }

  // What it adds to a total.
  int64_t share(const FieldValue& value) const {
    return is_single() ? value.cells[0] : std::ssize(value.cells);
  }
  const Fields& block_of(const FieldValue& value) const {
    return forms.empty() ? block : forms[value.form];
  }

  // Empty if the earlier values leave it none.
  Interval possible_lengths(const Scope& scope) const {
    const auto [low, high] = scope(length);
    return {std::max<int64_t>(low, 0), scope(width) < 0 ? -1 : high};
  }

  std::string name;
  Yaml source;
  bool ends_line = true;
  // No space comes between it and the field before, or after.
  bool glued_before = false;
  bool glued_after = false;
  // The words that follow its last item or repetition.
  std::vector<std::string> until;

  // Of the single value, the items, the cells or the weights.
  Domain domain;
  // The number of items, rows, nodes or repetitions.
  Range length;
  // The length is a range, so the end of the line or of the input tells it.
  bool free_length = false;
  // The number of a grid's columns or a graph's edges.
  Expression width;

  // Where it is kept for later expressions.
  size_t slot = 0;
  // How many ranges, lengths and rules rest on it. It is free to change only if none does.
  int uses = 0;
  // Whether it is a whole number that bears on how long the input is.
  bool is_count = false;
  // Whether a field of its block grows with it.
  bool bounds_size = false;
  // The most that its values or lengths may add up to over the repetitions of its block.
  std::optional<Expression> total;
  // The fields of each of a value's blocks.
  Fields block;
  // For a choice, those of each form instead.
  std::vector<Fields> forms;
};

inline void Scope::enter(const Field& field, FieldValue& value) {
  value.range = field.bounds(*this);
  parts_[field.slot] = {&field, &value};
}

// How a description asks for a kind of Field. description.cpp lists them all.
struct Shape {
  std::string key;
  std::vector<std::string> options;
  std::shared_ptr<Field> (*make)();
};

template <typename Kind>
std::shared_ptr<Field> make_field() {
  return std::make_shared<Kind>();
}

}  // namespace grader::input
