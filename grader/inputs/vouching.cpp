#include "grader/inputs/vouching.h"

#include "grader/input/mutate/mutators.h"
#include "grader/inputs/validation.h"

namespace grader::inputs {

Voucher Vouching::voucher(const Case& test) const {
  if (test.group == kSavedGroup) return Voucher::kStored;
  if (!spec_.validators.empty()) return Voucher::kValidator;
  if (test.name == kGivenCase) return Voucher::kUser;
  // A generated case has a name and a group. A minimised one has neither.
  if (!spec_.generators.empty() && (!spec_.description || !test.group.empty()))
    return Voucher::kGenerator;
  if (spec_.description) return Voucher::kDescription;
  if (guess() == nullptr) return Voucher::kUser;
  return describes(guess()->within_samples, test.input) ? Voucher::kGuess
                                                        : Voucher::kGuessBeyondSamples;
}

bool Vouching::wants_guess() const {
  return spec_.generators.empty() && !spec_.description &&
         (spec_.saved_guess || (spec_.infers_inputs && !spec_.stored.empty()));
}

const Guess* Vouching::guess() const {
  if (!wants_guess()) return nullptr;
  std::call_once(guessed_, [this] {
    guess_ = spec_.saved_guess ? Guess{.within_samples = *spec_.saved_guess}
                               : guess_for_stored(spec_, second_look_);
  });
  return guess_ ? &*guess_ : nullptr;
}

const Mutator* Vouching::mutator() const {
  std::call_once(mutator_chosen_, [this] { mutator_ = choose_mutator(); });
  return mutator_.get();
}

std::unique_ptr<Mutator> Vouching::choose_mutator() const {
  const bool validated = !spec_.validators.empty();
  if (spec_.description && (validated || spec_.generators.empty()))
    return input::described_mutator({&*spec_.description});
  if (validated && !(spec_.saved_guess && wants_guess()))
    return spec_.unrun_validators.empty() ? input::text_mutator() : nullptr;
  if (guess() == nullptr) return nullptr;
  return input::described_mutator(guess()->descriptions());
}

}  // namespace grader::inputs
