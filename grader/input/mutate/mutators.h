#pragma once

#include <memory>

#include "grader/input/description.h"
#include "grader/problem/mutator.h"

namespace grader::input {

// Edits an input within the first of the descriptions that it satisfies, and leaves it alone if
// there is none. They must outlive the mutator.
std::unique_ptr<Mutator> described_mutator(std::vector<const Description*> descriptions);

}  // namespace grader::input
