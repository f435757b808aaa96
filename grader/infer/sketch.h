#pragma once

#include "grader/infer/layout.h"
#include "grader/infer/part.h"

namespace grader::infer {

struct Sketch {
  std::vector<Part> block;
  // How much the trees, graphs and grids that were found speak for the layout, against its cost.
  double credit = 0;
};

// Names the parts of a layout, and gives each the chosen rules, up to `tier`, that its rows obey.
// A shape such as a tree rests on a rule too, and is a plainer one if that is not chosen.
Sketch sketch_of(const Layout& layout, const std::vector<Rows>& rows, Tier tier,
                 const Choice& choice);

}  // namespace grader::infer
