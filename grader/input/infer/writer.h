#pragma once

#include "grader/input/infer/column.h"

namespace grader::input::inference {

struct Written {
  std::string yaml;
  // How much the trees, graphs and grids that were found speak for the layout, against its cost.
  double evidence = 0;
};

// The description of a layout, given the rows that each of its steps read.
Written write_description(const Layout& layout, const std::vector<Rows>& rows, Rules rules,
                          bool beyond);

}  // namespace grader::input::inference
