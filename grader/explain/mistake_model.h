#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/minimise/target.h"
#include "grader/problem/mistakes.h"

namespace grader::explain {

// A way of failing. Minimising holds it fixed, and a report has one counterexample for each.
struct FailureSignature {
  judge::Verdict verdict = judge::Verdict::kWA;
  // The mistake to blame or, with none, the judgement's kind.
  const Mistake* mistake = nullptr;
  std::string kind;

  bool operator==(const FailureSignature&) const = default;
};

// What the program is believed to get wrong. The default believes nothing, and then failures are
// told apart by verdict and kind alone.
class MistakeModel {
 public:
  MistakeModel() = default;
  // `named` are those of the model's mistakes that no rival model does without.
  MistakeModel(const Problem& problem, size_t model, std::vector<const Mistake*> named)
      : problem_(&problem), index_(model), named_(std::move(named)) {}
  explicit MistakeModel(const Mistake* misreading) : named_{misreading} {}

  const std::vector<const Mistake*>& mistakes() const { return named_; }

  // None for a pass, and two where two mistakes show together.
  std::vector<FailureSignature> signatures(const search::LoggedRun& run) const;
  bool shows(const search::LoggedRun& run, const FailureSignature& signature) const;

  // Whether a model of outputs is behind it, and not a misreading.
  bool predicts_outputs() const { return index_.has_value(); }

  // Valid while this object lives.
  minimise::Target target(const FailureSignature& signature) const;

 private:
  const Problem* problem_ = nullptr;
  std::optional<size_t> index_;
  std::vector<const Mistake*> named_;
};

// Whether the model is wrong on the input, and `mistake` is to blame.
bool model_fails_through(const Problem& problem, size_t model, const Mistake* mistake,
                         const std::string& input);

}  // namespace grader::explain
