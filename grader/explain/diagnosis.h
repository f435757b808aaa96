#pragma once

#include "grader/explain/mistake_model.h"
#include "grader/search/executor.h"

namespace grader::explain {

// A known mistake whose model predicted the program's outputs.
struct Diagnosis {
  Mistake mistake;
  // The model agreed on all of this many inputs, and this mistake explains that many failures.
  int inputs_predicted = 0;
  int failures_explained = 0;
};

// Finds the simplest model in the catalogue that predicts every answer the program has given. It
// runs the program on further inputs, to test the model's predictions and to rule out its rivals.
// A wrong diagnosis is worse than none, so one unpredicted answer is enough to drop a model.
class Diagnoser {
 public:
  // The problem must have a catalogue. Each call of diagnose() may run it for `seconds`.
  Diagnoser(search::Executor& executor, double seconds);

  // Call again after more runs: they may refute the last result.
  MistakeModel diagnose();

  // The evidence for the model that diagnose() last gave.
  std::vector<Diagnosis> evidence(const MistakeModel& believed) const;

 private:
  void gather_answers();
  bool fits(size_t model);
  std::optional<size_t> simplest_fit();
  std::optional<MistakeModel> defend(size_t model, search::Budget& budget);
  void test_predictions(size_t model, const Mistake* mistake, search::Budget& budget);
  bool rule_out_constant_output(size_t model, search::Budget& budget);
  bool tell_apart(size_t model, size_t rival, search::Budget& budget);
  int failures_explained(const MistakeModel& believed, const Mistake* mistake) const;
  std::vector<std::string> untried_inputs(
      size_t most, const std::function<bool(const std::string&)>& telling) const;
  MistakeModel find_misreading();
  bool is_cured_by(const Misreading& misreading,
                   const std::vector<const search::LoggedRun*>& cases);

  search::Executor& executor_;
  double seconds_;
  const MistakeCatalogue& catalogue_;
  // The seed inputs in a random order: the inputs to choose probes from.
  std::vector<const std::string*> candidates_;
  // Runs that ended normally, with failures early because they refute most models at once.
  std::vector<const search::LoggedRun*> answers_;
  size_t runs_gathered_ = 0;
  // For each model, how many of the answers it has predicted; negative once it is refuted.
  std::vector<int> predicted_;
  std::optional<MistakeModel> misreading_;
  Diagnosis misreading_evidence_;
};

}  // namespace grader::explain
