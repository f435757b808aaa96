#pragma once

#include <optional>

#include "grader/infer/rule.h"
#include "grader/input/description.h"

// Evidence gives hypotheses, a hypothesis has rules, and a choice of those gives a description.
namespace grader::infer {

struct Evidence {
  std::vector<std::string> samples;
};

// It accepts every sample, and can generate.
struct Inferred {
  input::Description description;
  // As an input.yaml, with its guesses marked.
  std::string text;
};

// One layout that explains the evidence, with what holds of the values in it.
struct Hypothesis {
  // In the order of the input.
  std::vector<Rule> rules;
  // From every rule.
  Inferred tightest;
  // From some of them. Nothing if those leave too few inputs for the generator to find.
  std::function<std::optional<Inferred>(const Choice&)> describe;
};

// The likeliest first, at most five; none if no description fits every sample.
std::vector<Hypothesis> hypotheses_from(Evidence evidence);

}  // namespace grader::infer
