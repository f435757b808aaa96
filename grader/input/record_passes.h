#pragma once

#include <string>
#include <vector>

#include "grader/input/descent.h"
#include "grader/input/description.h"

namespace grader {

// Both take a valid input.

Size described_size(const Description& description, const std::string& input);

// Every candidate of these passes satisfies the description, which must outlive them.
std::vector<Pass> record_passes(const Description& description, const std::string& input);

}  // namespace grader
