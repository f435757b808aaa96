#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/input/description.h"
#include "grader/input/edges.h"

namespace grader {

struct Value;
// A described input, or one repetition within it: a Value for each Field.
using Record = std::vector<Value>;

struct Value {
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
  explicit Scope(const Description& description)
      : values_(description.slots), holders_(description.slots) {}

  int64_t operator()(const Expression& expression) const { return expression.evaluate(values_); }
  Interval operator()(const Range& range) const { return range.evaluate(values_); }

  // `value` must stay where it is for the rest of the walk.
  void bind(const Field& field, Value& value);
  // If `count` is a plain name, changes that earlier value to `number`.
  void revise(const Expression& count, int64_t number);

  // What each cell of `field` may be, given its length.
  Interval cell_bounds(const Field& field, int64_t length) const;

 private:
  std::vector<int64_t> values_;
  std::vector<Value*> holders_;
};

// Reads an input with LF line ends, ignoring blank lines and the amount of space. Throws a
// UsageError that gives `origin`, the line, the column and the cause.
Record read_record(const Description& description, std::string_view text,
                   const std::string& origin);

// The clean form of an input.
std::string write_record(const Description& description, const Record& record);
// The same, but nothing unless it satisfies the description.
std::optional<std::string> write_if_valid(const Description& description, const Record& record);

// How many numbers, words and characters there are. An empty row or repetition counts as one.
int64_t count_values(const std::vector<Field>& fields, const Record& record);

inline bool on_border(const Value& grid, int64_t cell) {
  const int64_t row = cell / grid.width;
  const int64_t column = cell % grid.width;
  return row == 0 || row == grid.length - 1 || column == 0 || column == grid.width - 1;
}

}  // namespace grader
