#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/phrase.h"

namespace grader::inline problem {

// A mistake that programs are known to make.
struct Mistake {
  std::string id;  // Stable.
  Phrase explanation;
  Phrase hint;
};

// A mistake in reading the input. Such a program answers rightly once the input is rewritten into
// the form that it expects.
struct Misreading {
  const Mistake* mistake = nullptr;
  std::function<std::string(const std::string&)> rewrite;
};

// Executable models of wrong programs. A model has one form of one mistake, or of two, and is
// known by its index. Models with one mistake come first.
class MistakeCatalogue {
 public:
  using Mistakes = std::vector<const Mistake*>;

  virtual ~MistakeCatalogue() = default;

  virtual size_t model_count() const = 0;
  virtual const Mistakes& mistakes_of(size_t model) const = 0;

  // What such a program prints; where the model leaves that open, a wrong possibility.
  virtual std::string imitate(size_t model, const std::string& input) const = 0;

  // Whether such a program could print `output`.
  virtual bool predicts(size_t model, const std::string& input, std::string_view output) const = 0;

  // Those of the model's mistakes that account for a wrong output which the model predicts.
  virtual Mistakes blame(size_t model, const std::string& input, std::string_view output) const = 0;

  virtual std::vector<Misreading> misreadings() const = 0;
};

}  // namespace grader::inline problem
