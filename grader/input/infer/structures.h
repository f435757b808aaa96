#pragma once

#include "grader/input/infer/column.h"

// Guesses the rules that relate the values of an array, a grid or a block to each other.
namespace grader::input::inference {

// The `count` tokens of each row from `first` on, or as many as it has.
Column column_of(const Rows& rows, size_t first, size_t count = 1);

// Each list is the values of one array, or of one column in one run of a repeat.
struct Order {
  bool distinct = false;
  bool ascending = false;
  bool descending = false;
};
Order order_of(const std::vector<std::vector<Token>>& lists);
std::vector<std::vector<Token>> lists_of(const Column& column);
// The token at `position` of each row, in a list for each run of their repeat.
std::vector<std::vector<Token>> lists_down(const Rows& rows, size_t position);

// `length` is the count's expression, or empty if the array runs to the end of its line.
Guess guess_array(Column column, const std::string& length, const Context& context);

// These take the rows of a repeat of one line, and its count's expression.
std::optional<Guess> guess_grid(const Rows& rows, const std::string& height,
                                const std::string& width, const Context& context);
std::optional<Guess> guess_graph(const Rows& rows, const std::string& edges,
                                 const Context& context);
// The options of the repeat, given the names of its line's single values.
std::vector<Guess> guess_row_rules(const Rows& rows, const std::vector<std::string>& names);

}  // namespace grader::input::inference
