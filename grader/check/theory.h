#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/check/ledger.h"
#include "grader/problem/mistakes.h"

namespace grader {

// A way of failing. Minimising holds it fixed, and a report has one counterexample for each.
struct Symptom {
  Verdict verdict = Verdict::kWA;
  // The mistake to blame or, with none, the judgement's kind.
  const Mistake* mistake = nullptr;
  std::string kind;

  bool operator==(const Symptom&) const = default;
};

// What the program is believed to get wrong. The default believes nothing, and then failures are
// told apart by verdict and kind alone.
class Theory {
 public:
  Theory() = default;
  // `named` are those of the model's mistakes that no rival model does without.
  Theory(const Problem& problem, size_t model, std::vector<const Mistake*> named)
      : problem_(&problem), model_(model), named_(std::move(named)) {}
  explicit Theory(const Mistake* misreading) : named_{misreading} {}

  const std::vector<const Mistake*>& mistakes() const { return named_; }

  // None for a pass, and two where two mistakes show together.
  std::vector<Symptom> symptoms(const Observation& observation) const;
  bool shows(const Observation& observation, const Symptom& symptom) const;

  bool can_foresee(const Symptom& symptom) const { return model_ && symptom.mistake != nullptr; }
  // Whether the model expects the symptom on this input. Only if can_foresee.
  bool foresees(const std::string& input, const Symptom& symptom) const;

 private:
  const Problem* problem_ = nullptr;
  std::optional<size_t> model_;
  std::vector<const Mistake*> named_;
};

// Whether the model is wrong on the input, and `mistake` is to blame.
bool model_fails_through(const Problem& problem, size_t model, const Mistake* mistake,
                         const std::string& input);

}  // namespace grader
