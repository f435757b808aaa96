#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "grader/inputs/guess.h"
#include "grader/packages/problem_spec.h"
#include "grader/problem/mutator.h"

namespace grader::inputs {

// What says that a new input of a problem is valid, and so how new inputs may be made from old.
// Where the problem says nothing, that is a guess: the one in its file, or one from its stored
// cases. Any thread may use it.
class Vouching {
 public:
  // The arguments must outlive it. Without a reference, `second_look` is null.
  Vouching(const ProblemSpec& spec, const SecondLook* second_look)
      : spec_(spec), second_look_(second_look) {}

  // For a case that is not among the problem's stored ones.
  Voucher voucher(const Case& test) const;

  bool wants_guess() const;
  // Null if the inputs come from elsewhere, or no description fits the samples.
  const Guess* guess() const;

  // Null unless something can tell whether an edited input is valid.
  const Mutator* mutator() const;

 private:
  std::unique_ptr<Mutator> choose_mutator() const;

  const ProblemSpec& spec_;
  const SecondLook* second_look_;
  mutable std::once_flag guessed_;
  mutable std::optional<Guess> guess_;
  mutable std::once_flag mutator_chosen_;
  mutable std::unique_ptr<Mutator> mutator_;
};

}  // namespace grader::inputs
