#pragma once

#include <map>

#include "grader/infer/layout.h"
#include "grader/statement/specification.h"

namespace grader::infer {

struct Naming {
  // How well the text agrees with the layout, on the scale of a layout's cost.
  double credit = 0;
  // For each name that was given, how many mentions come before its own.
  std::map<std::string, size_t> positions;
};

// Gives a layout's values the names that prose or a program's source mentions, in their order.
Naming name_values(Layout& layout, const std::vector<Rows>& rows,
                   const statement::Specification& text);

}  // namespace grader::infer
