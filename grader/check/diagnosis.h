#pragma once

#include "grader/check/bench.h"
#include "grader/check/theory.h"

namespace grader {

// Finds the simplest model in the catalogue that predicts every answer the program has given. It
// runs the program on further inputs, to test the model's predictions and to rule out its rivals.
// A wrong diagnosis is worse than none, so one unpredicted answer is enough to drop a model.
class Diagnoser {
 public:
  // The problem must have a catalogue and an explorer.
  explicit Diagnoser(Bench& bench);

  // Call again after more runs: they may refute the last theory.
  Theory diagnose();

  // The evidence for the theory that diagnose() last gave.
  std::vector<Diagnosis> evidence(const Theory& theory) const;

 private:
  void gather_answers();
  bool fits(size_t model);
  std::optional<size_t> simplest_fit();
  std::optional<Theory> defend(size_t model, Budget& budget);
  void test_predictions(size_t model, const Mistake* mistake, Budget& budget);
  bool rule_out_constant_output(size_t model, Budget& budget);
  bool tell_apart(size_t model, size_t rival, Budget& budget);
  int failures_explained(const Theory& theory, const Mistake* mistake) const;
  std::vector<std::string> untried_inputs(
      size_t most, const std::function<bool(const std::string&)>& telling) const;
  Theory find_misreading();
  bool is_cured_by(const Misreading& misreading, const std::vector<const Observation*>& cases);

  Bench& bench_;
  const MistakeCatalogue& catalogue_;
  // Landmarks in a random order: the inputs to choose probes from.
  std::vector<const std::string*> candidates_;
  // Runs that ended normally, with failures early because they refute most models at once.
  std::vector<const Observation*> answers_;
  size_t observations_gathered_ = 0;
  // For each model, how many of the answers it has predicted; negative once it is refuted.
  std::vector<int> predicted_;
  std::optional<Theory> misreading_;
  Diagnosis misreading_evidence_;
};

}  // namespace grader
