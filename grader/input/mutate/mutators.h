#pragma once

#include <memory>

#include "grader/input/description.h"
#include "grader/problem/mutator.h"

namespace grader::input {

// Edits an input within the first of the descriptions that it satisfies, and leaves it alone if
// there is none. They must outlive the mutator.
std::unique_ptr<Mutator> described_mutator(std::vector<const Description*> descriptions);

// Edits tokens and lines, and keeps the counts that seem to announce lengths in step. It knows no
// limits, so a validator must judge what it makes.
std::unique_ptr<Mutator> text_mutator();

}  // namespace grader::input
