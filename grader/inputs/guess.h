#pragma once

#include "grader/infer/ladder.h"
#include "grader/inputs/second_look.h"

namespace grader::inputs {

using infer::describes;

// Descriptions that nobody has confirmed, each looser than the last.
class Guess {
 public:
  explicit Guess(infer::Hypothesis hypothesis) : ladder_(std::move(hypothesis)) {}
  // One from a file stays as it is, since a person may have set its ranges.
  explicit Guess(input::Description saved) : saved_(std::move(saved)) {}

  // Null if it is from a file.
  const infer::Ladder* ladder() const { return ladder_ ? &*ladder_ : nullptr; }
  bool is_stated() const { return ladder_ && ladder_->hypothesis().is_stated; }
  std::vector<const input::Description*> descriptions() const;
  // The place of the first of those that allows the input, or else their number.
  size_t looseness(const std::string& input) const;

  // It must have a ladder, and this must be a rung of that.
  InputRules rules_of(const infer::Inferred& rung) const;
  // As in Problem.
  std::vector<Phrase> broken_rules(const std::string& input) const;

  // The name of a stored case that was left out, since it does not fit the others.
  std::string odd_case;

 private:
  std::optional<infer::Ladder> ladder_;
  std::optional<input::Description> saved_;
};

// From the likeliest hypothesis whose inputs the reference reads well, or the best there is.
// Nothing if no description fits the evidence. Without a reference, `second_look` is null.
std::optional<Guess> best_guess(infer::Evidence evidence, const SecondLook* second_look);

// The same from all that is known of a problem. It accepts every stored input, however many or
// large, but for an odd one.
std::optional<Guess> guess_for(const ProblemSpec& spec, const SecondLook* second_look);

}  // namespace grader::inputs
