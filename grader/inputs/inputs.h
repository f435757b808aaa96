#pragma once

#include "grader/inputs/guess.h"
#include "grader/inputs/probes.h"
#include "grader/inputs/schedule.h"
#include "grader/inputs/twin_lines.h"
#include "grader/problem/mutator.h"
#include "grader/problem/scaler.h"
#include "grader/problem/simplifier.h"

namespace grader::inputs {

// Where a problem's new inputs come from, and what says that they are valid. Where the problem says
// nothing, that is a guess: the one in its file, or one from its statement and stored cases. It
// knows no answers. Any thread may use it.
class Inputs {
 public:
  // The arguments must outlive it. `reference` is null if there is none to watch.
  Inputs(const ProblemSpec& spec, const program::Toolchain& toolchain,
         const OutsideProgram* reference);

  const Validation& validation() const { return validation_; }
  Voucher voucher(const Case& test) const;
  // These two are as in Problem.
  size_t looseness(const Case& test) const;
  std::string named_sizes(const std::string& input) const;
  // Why the case must not count, if only a guess vouches for it and the reference takes it badly.
  std::optional<Phrase> doubt(const Case& test) const;
  // Builds and runs now what the first call of that would.
  void prepare_doubts() const;
  // Counts a guessed input on which the reference failed.
  void count_discarded() const { discards_.count_another(); }

  bool wants_guess() const;
  // Null if the inputs come from elsewhere, or no description fits the samples.
  const Guess* guess() const;
  // Null unless the guess was inferred just now.
  const infer::Ladder* ladder() const { return guess() == nullptr ? nullptr : guess()->ladder(); }
  bool makes_inputs() const { return maker_ != nullptr || guess() != nullptr; }

  // The part of the suite that is not stored. Throws UsageError if there are no cases at all.
  Suite generated(uint64_t seed) const;
  // It fills in the maker and the small inputs.
  std::unique_ptr<CaseSource> search(SearchParts parts, uint64_t seed) const;
  // Null unless the limits are unknown.
  const Probes* probes() const;
  // Null unless the description is all that there is to know of what is valid.
  const input::SmallInputs* small_inputs() const;

  // Null unless something can tell whether an edited input is valid.
  const Mutator* mutator() const;
  // Null unless there is a description.
  const Scaler* scaler() const;
  // Why inputs cannot be minimised, if so.
  std::optional<Phrase> obstacle_to_reducing() const;
  std::unique_ptr<Reduction> reduce(const std::string& input) const;

  std::vector<Note> notes() const;

 private:
  const SecondLook* second_look() const { return second_look_ ? &*second_look_ : nullptr; }

  // Nothing if only the guess, if any, can vouch for the case.
  std::optional<Voucher> firm_voucher(const Case& test) const;

  const ProblemSpec& spec_;
  Validation validation_;
  std::unique_ptr<CaseMaker> maker_;
  std::optional<SecondLook> second_look_;
  Discards discards_;
  TwinLines twin_lines_{spec_};
  Lazy<std::optional<Guess>> guess_;
  Lazy<std::unique_ptr<Mutator>> mutator_;
  Lazy<std::unique_ptr<Scaler>> scaler_;
  Lazy<Probes> probes_;
  Lazy<input::SmallInputs> small_inputs_;
};

}  // namespace grader::inputs
