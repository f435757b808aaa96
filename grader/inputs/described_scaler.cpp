#include "grader/inputs/described_scaler.h"

#include "grader/input/dimensions.h"
#include "grader/input/generate.h"

namespace grader::inputs {

std::optional<std::string> DescribedScaler::member(uint64_t family, int64_t size,
                                                   uint64_t seed) const {
  input::Recipe recipe{.size = size,
                       .pattern = input::Pattern::kRandom,
                       .most_steps = 40'000'000,
                       .most_draws = 16 * input::kMostGeneratedValues,
                       .family = family};
  // Many short random words that nearly all differ are the likeliest to share a hash.
  if (family % 4 == 3 && input::shares_a_budget(descriptions_[0]->fields)) {
    recipe.part_length = 6 + static_cast<int64_t>(family / 4 % 5);
    if (family % 16 != 15) recipe.family = 1;
  }
  try {
    return input::generate_input(*descriptions_[0], recipe, seed + family);
  } catch (const UsageError&) {
    return std::nullopt;  // The conditions may rule this family out.
  }
}

ScalableInput DescribedScaler::scalable(const std::string& input) const {
  for (const input::Description* description : descriptions_) {
    try {
      return input::scalable_input(*description, input);
    } catch (const UsageError&) {
      continue;
    }
  }
  return {};
}

}  // namespace grader::inputs
