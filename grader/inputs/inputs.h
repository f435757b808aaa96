#pragma once

#include "grader/inputs/guess.h"
#include "grader/problem/mutator.h"
#include "grader/problem/simplifier.h"

namespace grader::inputs {

// Where a problem's new inputs come from, and what says that they are valid. Where the problem says
// nothing, that is a guess: the one in its file, or one from its stored cases. It knows no answers.
// Any thread may use it.
class Inputs {
 public:
  // The arguments must outlive it. `reference` is null if there is none to watch.
  Inputs(const ProblemSpec& spec, const program::Toolchain& toolchain,
         const OutsideProgram* reference);

  const Validation& validation() const { return validation_; }
  Voucher voucher(const Case& test) const;
  // Why the case must not count, if only a guess vouches for it and the reference takes it badly.
  std::optional<Phrase> doubt(const Case& test) const;
  // Counts a guessed input on which the reference failed.
  void count_discarded() const { discards_.count_another(); }

  bool wants_guess() const;
  // Null if the inputs come from elsewhere, or no description fits the samples.
  const Guess* guess() const;
  bool makes_inputs() const { return maker_ != nullptr || guess() != nullptr; }

  // The part of the suite that is not stored. Throws UsageError if there are no cases at all.
  Suite generated(uint64_t seed) const;
  // It fills in the maker and the small inputs.
  std::unique_ptr<CaseSource> search(SearchParts parts, uint64_t seed) const;
  // Null unless the description is all that there is to know of what is valid.
  const input::SmallInputs* small_inputs() const;

  // Null unless something can tell whether an edited input is valid.
  const Mutator* mutator() const;
  // Why inputs cannot be minimised, if so.
  std::optional<Phrase> obstacle_to_reducing() const;
  std::unique_ptr<Reduction> reduce(const std::string& input) const;

  std::vector<Note> notes() const;

 private:
  const SecondLook* second_look() const { return second_look_ ? &*second_look_ : nullptr; }

  const ProblemSpec& spec_;
  Validation validation_;
  std::unique_ptr<CaseMaker> maker_;
  std::optional<SecondLook> second_look_;
  Discards discards_;
  Lazy<std::optional<Guess>> guess_;
  Lazy<std::unique_ptr<Mutator>> mutator_;
  Lazy<input::SmallInputs> small_inputs_;
};

}  // namespace grader::inputs
