#include "grader/explain/mistake_model.h"

#include <algorithm>

namespace grader::explain {

std::vector<FailureSignature> MistakeModel::signatures(const search::LoggedRun& run) const {
  std::vector<FailureSignature> found;
  if (!run.failed()) return found;
  if (!index_ && !named_.empty()) return {{run.verdict, named_.front()}};
  if (index_ && run.verdict == judge::Verdict::kWA && run.test) {
    const MistakeCatalogue& catalogue = *problem_->catalogue();
    const std::string& input = run.test->input;
    if (catalogue.predicts(*index_, input, run.output)) {
      for (const Mistake* mistake : catalogue.blame(*index_, input, run.output)) {
        if (std::count(named_.begin(), named_.end(), mistake) > 0)
          found.push_back({judge::Verdict::kWA, mistake});
      }
    }
  }
  if (found.empty()) found.push_back({run.verdict, nullptr, run.kind});
  return found;
}

bool MistakeModel::shows(const search::LoggedRun& run, const FailureSignature& signature) const {
  if (run.verdict != signature.verdict) return false;
  const std::vector<FailureSignature> shown = signatures(run);
  return std::find(shown.begin(), shown.end(), signature) != shown.end();
}

minimise::Target MistakeModel::target(const FailureSignature& signature) const {
  minimise::Target target{signature.verdict, [this, signature](const search::LoggedRun& run) {
                            return shows(run, signature);
                          }};
  if (index_ && signature.mistake != nullptr) {
    target.predicts = [this, index = *index_,
                       mistake = signature.mistake](const std::string& input) {
      return model_fails_through(*problem_, index, mistake, input);
    };
  }
  return target;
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

}  // namespace grader::explain
