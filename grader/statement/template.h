#pragma once

#include "grader/statement/specification.h"

// The layout as a statement draws it, with a line of names for each line of the input.
namespace grader::statement {

// Whether it has nothing but names, dots and perhaps a code before them.
bool is_template_line(const Lexemes& line);

// Each drawing is a run of such lines. The later ones spell out a test or a query that the first
// only names. Empty if they are beyond this reader.
std::vector<Row> template_of(const std::vector<std::vector<Lexemes>>& drawings);

// A line such as "2 l r", which starts with a code.
std::optional<Row> form_of(const Lexemes& line);

// The layout that prose gives, if it names every value. Empty if not.
std::vector<Row> template_of(const std::vector<Mention>& mentions);

}  // namespace grader::statement
