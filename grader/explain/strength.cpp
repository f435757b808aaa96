#include "grader/explain/strength.h"

#include <algorithm>

#include "grader/explain/mistake_model.h"

namespace grader::explain {

std::vector<MistakeCoverage> suite_strength(const Problem& problem,
                                            const std::vector<Case>& suite) {
  std::vector<MistakeCoverage> coverage;
  const MistakeCatalogue* catalogue = problem.catalogue();
  if (catalogue == nullptr) return coverage;
  for (size_t model = 0;
       model < catalogue->model_count() && catalogue->mistakes_of(model).size() == 1; ++model) {
    const Mistake* mistake = catalogue->mistakes_of(model).front();
    const int catches =
        static_cast<int>(std::count_if(suite.begin(), suite.end(), [&](const Case& test) {
          return model_fails_through(problem, model, mistake, test.input);
        }));
    const auto entry =
        std::find_if(coverage.begin(), coverage.end(),
                     [&](const MistakeCoverage& known) { return known.id == mistake->id; });
    if (entry == coverage.end()) {
      coverage.push_back({mistake->id, catches});
    } else {
      entry->cases = std::min(entry->cases, catches);
    }
  }
  return coverage;
}

}  // namespace grader::explain
