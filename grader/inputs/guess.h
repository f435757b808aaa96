#pragma once

#include "grader/inputs/schedule.h"
#include "grader/inputs/second_look.h"

namespace grader::inputs {

// A description that nobody has confirmed.
struct Guess {
  std::string text;  // Of the first, if it was inferred just now.
  input::Description within_samples;
  // The same with wider ranges. A guess from a file has none, since a person may have set its own.
  std::optional<input::Description> beyond_samples;

  // The narrower first.
  std::vector<const input::Description*> descriptions() const;
};

// The likeliest guess whose inputs the reference reads well, or the best there is. Nothing if no
// description fits the samples. Without a reference, `second_look` is null.
std::optional<Guess> best_guess(const std::vector<std::string>& samples,
                                const SecondLook* second_look);

// The same for all the stored inputs, however many or large: the guess accepts every one.
std::optional<Guess> guess_for_stored(const ProblemSpec& spec, const SecondLook* second_look);

bool describes(const input::Description& description, const std::string& input);

// Stays within the samples' ranges for its first cases, and then goes beyond them if the guess
// does. It takes all but the maker from `parts`. The arguments must outlive it.
std::unique_ptr<CaseSource> guessed_search(const Guess& guess, const Validation& validation,
                                           SearchParts parts, uint64_t seed);

}  // namespace grader::inputs
