#pragma once

#include "grader/outside/schedule.h"
#include "grader/outside/second_look.h"

namespace grader::outside {

// A description inferred from samples, in two strengths.
struct Guess {
  std::string text;  // Of the first.
  input::Description within_samples;
  input::Description beyond_samples;
};

// The likeliest guess whose inputs the reference reads well, or the best there is. Nothing if no
// description fits the samples. Without a reference, `second_look` is null.
std::optional<Guess> best_guess(const std::vector<std::string>& samples,
                                const SecondLook* second_look);

bool describes(const input::Description& description, const std::string& input);

// Stays within the samples' ranges for its first cases, and then goes beyond them. It takes all
// but the maker from `parts`. The arguments must outlive it.
std::unique_ptr<CaseSource> guessed_search(const Guess& guess, const Validation& validation,
                                           SearchParts parts, uint64_t seed);

}  // namespace grader::outside
