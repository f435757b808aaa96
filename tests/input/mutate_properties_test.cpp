// What holds for every mutant, whatever the input, the hints and the seed.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "grader/input/mutate/mutators.h"
#include "tests/input/descriptions.h"
#include "tests/input/random_inputs.h"

namespace grader::input {
namespace {

const Description& any_description() {
  static const std::vector<Description> all = [] {
    std::vector<Description> parsed;
    parsed.reserve(kDescriptions.size());
    for (const std::string& lines : kDescriptions) parsed.push_back(described(lines));
    return parsed;
  }();
  const size_t index = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, all.size()));
  RC_LOG() << kDescriptions[index] << "\n";
  return all[index];
}

Hints any_hints() {
  const auto number = rc::gen::oneOf(rc::gen::arbitrary<int64_t>(),
                                     rc::gen::element<int64_t>(INT64_MIN, -1, 0, 'a', INT64_MAX));
  const auto word = rc::gen::oneOf(rc::gen::arbitrary<std::string>(),
                                   rc::gen::element<std::string>("up", "ab", "a b", "#", "12"));
  return {{*number, *number}, {*word, *word}, {{*number, *number}}};
}

// One of each kind.
std::vector<std::string> mutants_of(const Mutator& mutator, const std::string& input,
                                    const std::string& other, const Hints& hints, uint64_t seed) {
  Random random(seed);
  return {mutator.vary(input, random), mutator.shrink(input, random), mutator.grow(input, random),
          mutator.mutate(input, other, hints, random)};
}

RC_GTEST_PROP(DescribedMutants, AreValidAndClean, (uint64_t seed)) {
  const Description& description = any_description();
  const std::string input = any_input(description, 8);
  const std::string other = damaged(any_input(description, 8));
  const auto mutator = described_mutator({&description});
  for (const std::string& mutant : mutants_of(*mutator, input, other, any_hints(), seed))
    RC_ASSERT(write_record(description, read_record(description, mutant, "in")) == mutant);
}

RC_GTEST_PROP(DescribedMutants, OfAnInvalidInputAreThatInput, (uint64_t seed)) {
  const Description& description = any_description();
  const std::string valid = any_input(description, 4);
  const std::string input = damaged(valid);
  RC_PRE(!fault_in(description, input).empty());
  RC_ASSERT(mutants_of(*described_mutator({&description}), input, valid, any_hints(), seed) ==
            std::vector<std::string>(4, input));
}

RC_GTEST_PROP(DescribedMutants, ShrinkAndGrowInTheRightDirection, (uint64_t seed)) {
  const Description& description = any_description();
  const auto values = [&](const std::string& text) {
    return count_values(description.fields, read_record(description, text, "in"));
  };
  const std::string input = any_input(description, 8);
  const auto mutator = described_mutator({&description});
  Random random(seed);
  RC_ASSERT(values(mutator->shrink(input, random)) <= values(input));
  RC_ASSERT(values(mutator->grow(input, random)) >= values(input));
}

RC_GTEST_PROP(Mutants, DependOnlyOnTheArgumentsAndTheSeed, (bool by_text, uint64_t seed)) {
  const Description& description = any_description();
  const std::string input = any_input(description, 4);
  const std::string other = any_input(description, 4);
  const Hints hints = any_hints();
  const auto used = by_text ? text_mutator() : described_mutator({&description});
  const auto fresh = by_text ? text_mutator() : described_mutator({&description});
  mutants_of(*used, other, input, hints, seed + 1);
  RC_ASSERT(mutants_of(*used, input, other, hints, seed) ==
            mutants_of(*fresh, input, other, hints, seed));
}

RC_GTEST_PROP(TextMutants, AreTheInputOrHaveCleanLines, (uint64_t seed)) {
  const std::string input = damaged(any_input(any_description(), 4));
  for (const std::string& mutant : mutants_of(*text_mutator(), input, input, any_hints(), seed)) {
    if (mutant == input) continue;
    std::string clean;
    for (const std::string_view line : split_lines(mutant)) {
      const std::vector<std::string_view> tokens = split_tokens(line);
      clean += join({tokens.begin(), tokens.end()}, " ") + "\n";
    }
    RC_ASSERT(mutant == clean);
  }
}

}  // namespace
}  // namespace grader::input
