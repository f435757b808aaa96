#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/input/generate.h"
#include "grader/inputs/validation.h"

namespace grader::inputs {

// The validators reject nearly all that a description makes.
class TooFewValid : public HarnessError {
 public:
  using HarnessError::HarnessError;
};

// Makes valid inputs, by a generator or from a description. Any thread may use it.
class CaseMaker {
 public:
  virtual ~CaseMaker() = default;

  // A case with no group or answer, or nothing if the validators let none through. Throws
  // TooFewValid, or HarnessError if they reject a generator's input.
  virtual std::optional<Case> make(input::Recipe recipe, uint64_t seed) const = 0;
  // The largest size worth asking for, or 0 if the size has no effect.
  virtual int64_t largest_size() const = 0;
  // Whether a recipe's `part_length` has an effect.
  virtual bool splits_a_budget() const { return false; }
  virtual std::vector<Note> notes() const { return {}; }
};

// Null if the problem has neither. The arguments must outlive the maker.
std::unique_ptr<CaseMaker> case_maker(const ProblemSpec& spec, const Validation& validation,
                                      const program::Toolchain& toolchain);

std::unique_ptr<CaseMaker> case_maker(const input::Description& description,
                                      const Validation& validation);

}  // namespace grader::inputs
