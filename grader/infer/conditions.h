#pragma once

#include "grader/infer/column.h"

// Guesses the rules that only a `require` line can state. Each adds them to a line or repeat.
namespace grader::infer {

// About the context's neighbours, which are the whole numbers of one line.
void add_line_conditions(Part& line, const Rows& rows, const Context& context);
// About the array that is the context's subject.
void add_item_condition(Part& line, const Column& column, const Context& context);
// The subject is an array or one place in a block. Each of `rows` has the variables for one list.
void add_total(Part& part, const std::vector<std::vector<Token>>& lists,
               const std::vector<const Row*>& rows, const Context& context);

}  // namespace grader::infer
