#pragma once

#include <string>

#include "grader/program/toolchain.h"
#include "grader/source/tokens.h"
#include "grader/statement/specification.h"

namespace grader::inputs {

// What the text of a trusted solution suggests about its input. All of it is a guess.
//
// The mentions are the variables that it reads, in the order of reading. A list, and whatever is
// read in a loop, has the subscript i, and follows the loop's count where that is a plain name.
// The claims come from asserts and from the sizes of fixed arrays, and have no sentence.
//
// It accepts any text. There is nothing from other languages than C, C++, Python and Java.
statement::Specification read_reference_source(const program::Source& source);
statement::Specification read_reference_source(std::string text, source::Dialect dialect);

}  // namespace grader::inputs
