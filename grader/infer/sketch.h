#pragma once

#include "grader/infer/column.h"

namespace grader::infer {

struct Sketch {
  std::vector<Part> block;
  // How much the trees, graphs and grids that were found speak for the layout, against its cost.
  double credit = 0;
};

// Names the parts of a layout, and gives each the rules that its rows obey and the context chooses.
// A shape such as a tree rests on a rule too, and is a plainer one if that is not chosen.
Sketch sketch_of(const Layout& layout, const std::vector<Rows>& rows, const Context& context);

}  // namespace grader::infer
