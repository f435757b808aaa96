#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "grader/input/small_inputs.h"
#include "grader/inputs/case_maker.h"

namespace grader::inputs {

// From the smallest inputs to the largest, without answers and without repeats.
Suite generated_suite(const CaseMaker& maker, uint64_t seed);

// What a search draws on. Without a maker it has no cases, only notes.
struct SearchParts {
  const CaseMaker* maker = nullptr;
  // The case with its answer, if there is a reference. Nothing if the input is to be discarded.
  std::function<std::optional<Case>(Case)> answered;
  const input::SmallInputs* small_inputs = nullptr;
  std::function<std::vector<Note>()> notes;
};

// Mostly small inputs, of a size that grows, and backs off where the reference runs out of time.
std::unique_ptr<CaseSource> generated_search(SearchParts parts, uint64_t seed);

}  // namespace grader::inputs
