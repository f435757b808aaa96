#include "grader/check/theory.h"

#include <algorithm>

namespace grader {

std::vector<Symptom> Theory::symptoms(const Observation& observation) const {
  std::vector<Symptom> found;
  if (!observation.failed()) return found;
  if (!model_ && !named_.empty()) return {{observation.verdict, named_.front()}};
  if (model_ && observation.verdict == Verdict::kWA && observation.test) {
    const MistakeCatalogue& catalogue = *problem_->catalogue();
    const std::string& input = observation.test->input;
    if (catalogue.predicts(*model_, input, observation.output)) {
      for (const Mistake* mistake : catalogue.blame(*model_, input, observation.output)) {
        if (std::count(named_.begin(), named_.end(), mistake) > 0)
          found.push_back({Verdict::kWA, mistake});
      }
    }
  }
  if (found.empty()) found.push_back({observation.verdict, nullptr, observation.kind});
  return found;
}

bool Theory::shows(const Observation& observation, const Symptom& symptom) const {
  if (observation.verdict != symptom.verdict) return false;
  const std::vector<Symptom> shown = symptoms(observation);
  return std::find(shown.begin(), shown.end(), symptom) != shown.end();
}

bool Theory::foresees(const std::string& input, const Symptom& symptom) const {
  return model_ && model_fails_through(*problem_, *model_, symptom.mistake, input);
}

bool model_fails_through(const Problem& problem, size_t model, const Mistake* mistake,
                         const std::string& input) {
  const MistakeCatalogue& catalogue = *problem.catalogue();
  const std::string output = catalogue.imitate(model, input);
  const std::optional<std::string> answer = problem.solve(input);
  if (!answer || output == *answer || problem.check({.input = input}, *answer, output).accepted)
    return false;
  const MistakeCatalogue::Mistakes blamed = catalogue.blame(model, input, output);
  return std::find(blamed.begin(), blamed.end(), mistake) != blamed.end();
}

}  // namespace grader
