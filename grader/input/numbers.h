#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "grader/input/passes.h"

namespace grader::input {

using Numbers = std::vector<int64_t>;
using Render = std::function<Candidate(const Numbers&)>;

// The one definition of "simpler": fewer values, since each is something to read; then values
// nearer to zero in total; then the simpler values first, so that ties have a single winner.
Size size_of_values(int64_t count, const Numbers& values);

// Adds the passes that make `numbers` simpler and leave their number alone. `render` gives the
// input that has other values in their place. None is raised above `ceiling`.
void add_number_passes(Numbers numbers, int64_t ceiling, const Render& render,
                       std::vector<Pass>& passes);

}  // namespace grader::input
