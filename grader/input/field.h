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
  // The most that a cell may be. Only reading fills it in.
  int64_t ceiling = 0;
};

// The single values met so far on a walk through a record, for expressions to use.
class Scope {
 public:
  explicit Scope(size_t slots) : values_(slots), holders_(slots) {}

  int64_t operator()(const Expression& expression) const { return expression.evaluate(values_); }
  Interval operator()(const Range& range) const { return range.evaluate(values_); }

  // `value` must stay where it is for the rest of the walk.
  void bind(size_t slot, FieldValue& value) {
    values_[slot] = *(holders_[slot] = value.cells.data());
  }
  // If `count` is a plain name, changes that earlier value to `number`.
  void revise(const Expression& count, int64_t number) {
    if (const auto slot = count.sole_slot()) *holders_[*slot] = values_[*slot] = number;
  }

 private:
  std::vector<int64_t> values_;
  std::vector<int64_t*> holders_;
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

  // Empty if the earlier values leave it none.
  Interval possible_lengths(const Scope& scope) const {
    const auto [low, high] = scope(length);
    return {std::max<int64_t>(low, 0), scope(width) < 0 ? -1 : high};
  }

  std::string name;
  Yaml source;
  bool ends_line = true;

  // Of the single value, the items, the cells or the weights.
  Domain domain;
  // The number of items, rows, nodes or repetitions.
  Range length;
  // The length is a range, so the end of the line or of the input tells it.
  bool free_length = false;
  // The number of a grid's columns or a graph's edges.
  Expression width;

  // Where a single value is kept for later expressions.
  size_t slot = 0;
  // Whether that value bears on how long the input is.
  bool is_count = false;
  // Whether a field of its block grows with it.
  bool bounds_size = false;
  // The most that its values may add up to over the repetitions of its block.
  std::optional<Expression> total;
  // The fields of each of a value's blocks.
  Fields block;
};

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
