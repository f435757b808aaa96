#pragma once

#include "grader/input/infer/column.h"

// Guesses the rules that only a `require` line can state. Each guess is one condition.
namespace grader::input::inference {

// About the context's neighbours, which are the whole numbers of one line.
std::vector<Guess> conditions_on_line(const Rows& rows, const Context& context);
// These give at most one.
std::vector<Guess> condition_on_items(const Column& column, const std::string& array);
// `list` names an array or one place in a block. Each of `rows` has the variables for one list.
std::vector<Guess> condition_on_total(const std::vector<std::vector<Token>>& lists,
                                      const std::vector<const Row*>& rows, const std::string& list,
                                      const Context& context);

}  // namespace grader::input::inference
