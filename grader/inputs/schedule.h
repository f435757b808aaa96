#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "grader/input/small_inputs.h"
#include "grader/inputs/case_maker.h"

namespace grader::inputs {

// The suite's cases have numbers below this, and the search's follow.
inline constexpr uint64_t kFirstSearchNumber = 101;

// From 1 up for the first seed, as in a shell loop, and always within a 32-bit int.
uint64_t generator_seed(uint64_t seed, uint64_t number);

// From the smallest inputs to the largest.
std::vector<input::Recipe> suite_recipes(const CaseMaker& maker);
// Of a search's case. All but the rare large ones stay within `ceiling`.
int64_t search_size(const CaseMaker& maker, uint64_t seed, uint64_t index, int64_t ceiling);
// Of a search's case of that size. Some are small members of a family.
input::Recipe search_recipe(int64_t size, uint64_t seed, uint64_t index);
Case small_case(const input::SmallInputs& small, uint64_t place);

// The cases of those recipes, without answers and without repeats.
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
