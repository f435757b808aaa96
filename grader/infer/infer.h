#pragma once

#include <map>
#include <optional>

#include "grader/infer/rule.h"
#include "grader/input/description.h"
#include "grader/statement/specification.h"

// Evidence gives hypotheses, a hypothesis has rules, and a choice of those gives a description.
namespace grader::infer {

struct Evidence {
  std::vector<std::string> samples;
  // The user's limits replace the statement's. The reference's count only where both are silent.
  std::optional<statement::Specification> statement;
  std::optional<statement::Specification> limits;
  std::optional<statement::Specification> reference;
  // If set, it says whether the reference takes these tokens of digits for numbers. Each is given
  // as its sample, and its place in that. It is asked only where the samples leave a doubt.
  std::function<bool(const std::vector<std::pair<std::string_view, size_t>>&)> reads_as_numbers;
};

// It accepts every sample, and can generate.
struct Inferred {
  input::Description description;
  // As an input.yaml, with its guesses marked.
  std::string text;
  // Those that it is made from, in the order of the input.
  std::vector<Rule> rules;
};

// One layout that explains the evidence, with what holds of the values in it.
struct Hypothesis {
  // From every rule.
  Inferred tightest;
  // From some of them. Nothing if those leave too few inputs for the generator to find.
  std::function<std::optional<Inferred>(const Choice&, Reach)> describe;
  // The statement's sentences that were not understood, or that a sample breaks.
  std::vector<std::string> unread;
  // The statement or the user gives an upper limit for every value.
  bool limits_known = false;
  // The statement says it all, so `tightest` has no guessed rule and is the only description.
  bool is_stated = false;
  // If there is a statement: the sentence that each of its rules comes from, by the rule's English.
  std::function<std::map<std::string, std::string>()> origins;
};

// The likeliest first, at most five; none if no description fits every sample. Throws UsageError if
// one of the user's limits is not understood, names no value or rules out a sample.
std::vector<Hypothesis> hypotheses_from(Evidence evidence);

}  // namespace grader::infer
