// Texts that RapidCheck chooses, for use inside a property.
#pragma once

#include <rapidcheck.h>

#include "grader/input/generate.h"

namespace grader::input {

inline std::string any_input(const Description& description, int64_t largest) {
  Recipe recipe{*rc::gen::resize(100, rc::gen::inRange<int64_t>(0, largest))};
  if (*rc::gen::arbitrary<bool>()) recipe.pattern = static_cast<Pattern>(*rc::gen::inRange(0, 8));
  recipe.part_length = *rc::gen::element(0, 0, 2, 6);
  return generate_input(description, recipe, *rc::gen::arbitrary<uint64_t>());
}

inline std::string damaged(std::string text) {
  for (int edits = *rc::gen::inRange(1, 4); edits > 0 && !text.empty(); --edits) {
    const size_t at = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size()));
    text.replace(at, *rc::gen::inRange(0, 2), 1, *rc::gen::elementOf(std::string("09-*^(.nm \n")));
  }
  return text;
}

}  // namespace grader::input
