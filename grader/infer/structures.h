#pragma once

#include "grader/infer/column.h"

// Guesses the rules that relate the values of an array, a grid or a block to each other.
namespace grader::infer {

// The `count` tokens of each row from `first` on, or as many as it has.
Column column_of(const Rows& rows, size_t first, size_t count = 1);

std::vector<std::vector<Token>> lists_of(const Column& column);
// The token at `position` of each row, in a list for each run of their repeat.
std::vector<std::vector<Token>> lists_down(const Rows& rows, size_t position);

// A count, as an expression. It is empty if there is none.
struct Length {
  std::string text;
  // The variable that it is one less than, if it is.
  std::string one_less_than;
  bool is_constant = false;
};

// With no length, the array runs to the end of its line.
Part guess_array(Column column, const Length& length, const Context& context);

// These take the rows of a repeat of one line, and its count.
std::optional<Part> guess_grid(const Rows& rows, const Length& height, const Length& width,
                               const Context& context);
// Its first rule, that it is a tree or a graph, is for the caller to put to the choice.
std::optional<Part> guess_graph(const Rows& rows, const Length& edges, const Context& context);
// `names` are those of the line's single values.
void add_row_rules(Part& repeat, const Rows& rows, const std::vector<std::string>& names,
                   const Context& context);

}  // namespace grader::infer
