#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "grader/input/domain.h"
#include "grader/input/passes.h"

namespace grader::input {

using Numbers = std::vector<int64_t>;
using Render = std::function<Candidate(const Numbers&)>;

// The numbers of one input. `render` gives the input that has other values in their place.
struct NumberView {
  Numbers values;
  // No value is moved outside these to make up for another.
  Interval limits;
  Render render;
};

// The one definition of "simpler": fewer values, since each is something to read; then values
// nearer to zero in total; then the simpler values first, so that ties have a single winner.
Size size_of_values(int64_t count, const Numbers& values);

// Adds the passes that make `numbers` simpler and leave their number alone.
void add_number_passes(const NumberView& numbers, std::vector<Pass>& passes);

// Deletes one thing as `deletion` does, and makes up for it in another number: a neighbour takes
// its value, or a total or an index gives it up. `view` reads the input after the deletion.
Pass compensated(const Pass& deletion, const Numbers& before,
                 const std::function<NumberView(const std::string&)>& view);

}  // namespace grader::input
