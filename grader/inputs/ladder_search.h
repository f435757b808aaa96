#pragma once

#include "grader/inputs/guess.h"
#include "grader/inputs/schedule.h"

namespace grader::inputs {

// Takes the guess's rungs in turn, the tighter more often, and brings in each one's largest inputs
// after the first small ones. It gives no input twice, and none of `known`. A rung that only
// repeats itself, or whose inputs the validators reject, is retired, and with the last the search
// ends. It takes all but the maker from `parts`. The references must outlive it.
std::unique_ptr<CaseSource> ladder_search(const Guess& guess, const Validation& validation,
                                          SearchParts parts, const std::vector<std::string>& known,
                                          uint64_t seed);

}  // namespace grader::inputs
