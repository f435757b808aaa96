#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "grader/input/small_inputs.h"
#include "grader/outside/case_maker.h"
#include "grader/outside/reference.h"

namespace grader::outside {

// From the smallest inputs to the largest, without answers and without repeats.
Suite generated_suite(const CaseMaker& maker, uint64_t seed);

// What a search draws on. Without a maker or a reference it has no cases, only notes.
struct SearchParts {
  const CaseMaker* maker = nullptr;
  const Reference* reference = nullptr;
  const input::SmallInputs* small_inputs = nullptr;
  std::function<std::vector<Note>()> notes;
};

// Mostly small inputs, of a size that grows, and backs off where the reference runs out of time.
std::unique_ptr<CaseSource> generated_search(SearchParts parts, uint64_t seed);

}  // namespace grader::outside
